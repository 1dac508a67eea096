"""A movement as a table of round, table, ns, ew and boards, read and written."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from scoring.bridge.facts import MAX_BOARDS, MAX_NUMBER, Line
from scoring.bridge.figures import counted
from scoring.bridge.movements.byes import Bye, with_empty_seat
from scoring.bridge.movements.movement import Movement, Seating, number_ranges
from scoring.bridge.movements.recorded import MOST_SEATINGS, movement_of
from scoring.bridge.movements.validation import validate
from scoring.bridge.refusal import Refusal, naming
from scoring.bridge.seats import Side
from scoring.bridge.table_result import Status, TableResult
from scoring.formats.dates import MONTHS
from scoring.formats.grid import Row, split_rows
from scoring.formats.numbering import Numbering, settle_numbering
from scoring.formats.numerals import plain_signs, whole_number
from scoring.formats.pair_cells import is_nobody, read_pair
from scoring.formats.table.headings import Column, column_of, find_delimiter, heading_row
from scoring.formats.table.records import Record
from scoring.formats.text import decode_text

HEADINGS = ("round", "table", "ns", "ew", "boards")
MOST_BYTES = 1024 * 1024
HIGHEST_PLACE = 99  # of a round or a table

_NUMBER = "(?:no|nr|num|number)?"
_SPELLINGS = {
    "round": f"(?:rounds?|rnd|rd){_NUMBER}",
    "table": f"(?:tables?|tbl|tab){_NUMBER}",
    "boards": f"(?:boards?|bds?|brds?)(?:{_NUMBER}s?|played|range)",
}
_MONTHS = [month[:3] for month in MONTHS]


def write_movement_table(movement: Movement) -> str:
    lines = [",".join(HEADINGS)]
    for round_, table, ns, ew, boards in sorted(movement.seatings):
        ranges = number_ranges(boards).replace("–", "-").replace(",", "")
        pairs = ",".join("bye" if key == movement.missing else key.label() for key in (ns, ew))
        lines.append(f"{round_},{table},{pairs},{ranges}")
    return "\r\n".join(lines) + "\r\n"


def read_movement_table(data: bytes, name: str) -> Movement:
    if len(data) > MOST_BYTES:
        raise Refusal("The file is over 1 MB, which is far too big for a movement.")
    text = decode_text(data)
    byes: list[Bye] = []
    written = dict(_seatings(split_rows(text, find_delimiter(text)), byes))
    if not written:
        raise Refusal("There are no rounds under the headings.")
    seatings = _with_pairs_settled(list(written.values()))
    movement = movement_of(name, seatings)

    def errors_down_to(index: int) -> list[str]:
        return list(validate(replace(movement, seatings=tuple(seatings[: index + 1]))).errors)

    # The validator knows nothing of lines, so find the first one that it cannot accept.
    index = bisect_left(range(len(seatings)), True, key=lambda at: bool(errors_down_to(at)))
    if index < len(seatings):
        raise Refusal(f"Line {list(written)[index]}: {errors_down_to(index)[0]}")
    return with_empty_seat(movement, _joined(byes)[:MOST_SEATINGS])


def _heading(cell: str) -> str | None:
    if (column := column_of(cell)) in (Column.NS, Column.EW):
        return str(column)
    letters = re.sub(r"[\W_]", "", cell.casefold())
    return next((name for name, form in _SPELLINGS.items() if re.fullmatch(form, letters)), None)


def _missing(row: Row) -> list[str]:
    present = set(map(_heading, row.cells))
    return [heading for heading in HEADINGS if heading not in present]


def _seatings(rows: Iterator[Row], byes: list[Bye]) -> Iterator[tuple[int, Seating]]:
    """Each with its line. Rows that give one table's boards one at a time are joined.

    Sit-outs are added to `byes`.
    """
    needs = f"A movement starts with the headings {', '.join(HEADINGS)}."
    columns = list(map(_heading, heading_row(rows, _missing, needs, needs).cells))
    found: dict[object, tuple[int, Seating]] = {}
    above: dict[str, str] = {}
    for row in rows:
        if not _missing(row):
            columns = list(map(_heading, row.cells))
            continue
        cells = _cells(row, columns)
        if _is_a_note(row, cells):
            continue
        # A printed movement names each round, or each table, only on its first line.
        above = {name: cells.get(name) or above.get(name, "") for name in ("round", "table")}
        if _is_a_sit_out(cells):
            with suppress(Refusal):  # however it is written, nobody plays there
                byes.append(_bye(row.number, cells | above))
            continue
        seating = _seating(row.number, cells | above)
        line, earlier = found.get(seating[:4], (row.number, seating._replace(boards=())))
        boards = tuple(sorted({*earlier.boards, *seating.boards}))
        found[seating[:4]] = line, seating._replace(boards=boards)
        if len(found) > MOST_SEATINGS:
            raise Refusal(f"Line {row.number}: A movement has {MOST_SEATINGS:,} lines at most.")
    yield from found.values()


def _cells(row: Row, columns: list[str | None]) -> dict[str, str]:
    if any(row.cells[len(columns) :]) and row.cells[0][:1].isdigit():
        raise Refusal(
            f"Line {row.number}: There are {len(row.cells)} cells under "
            f"{counted(len(columns), 'heading')}. Write the boards without commas, as 1-3."
        )
    cells: dict[str, str] = {}
    for name, cell in zip(columns, row.cells, strict=False):
        if name and cell and cells.setdefault(name, cell) != cell:
            raise Refusal(
                f"Line {row.number}: Two columns are headed as “{name}”, and hold "
                f"“{cells[name]}” and “{cell}”. Rename or remove one."
            )
    return cells


def _is_a_note(row: Row, cells: dict[str, str]) -> bool:
    first = next(filter(None, row.cells))
    if re.match(r"(?i)(grand |sub)?(total|sum)", first):
        return True
    if len(cells) > 1:
        return False
    if re.match(r"\d+[,;| ]+\d+[,;| ]+\d", first):
        raise Refusal(
            f"Line {row.number}: The cells are not separated in the same way as the headings."
        )
    return not any(whole_number(cell) for cell in cells.values())


def _is_a_sit_out(cells: dict[str, str]) -> bool:
    """An empty pair beside a set of boards is more likely a number left out."""
    sides = (cells.get(side, "") for side in ("ns", "ew"))
    nobody = [cell for cell in sides if is_nobody(cell.strip("-–— "))]
    return len(nobody) == 1 and bool(nobody[0] or not cells.get("boards"))


def _seating(line: int, cells: dict[str, str]) -> Seating:
    sides = {side: cells.get(side, "") for side in (Column.NS, Column.EW)}
    record = Record(line, sides, {})
    ns, ew = (read_pair(record, side, section="") for side in sides)
    with naming(f"Line {line}"):
        round_, table = (_place(name, cells[name]) for name in ("round", "table"))
        return Seating(round_, table, ns, ew, _boards(cells.get("boards", "")))


def _bye(line: int, cells: dict[str, str]) -> Bye:
    column = Column.EW if is_nobody(cells.get("ns", "").strip("-–— ")) else Column.NS
    waiting = read_pair(Record(line, {column: cells.get(column, "")}, {}), column, section="")
    round_, table = (_place(name, cells[name]) for name in ("round", "table"))
    boards = _boards(cells["boards"]) if any(map(str.isdigit, cells.get("boards", ""))) else ()
    return Bye(round_, table, Side.NS if column is Column.NS else Side.EW, waiting, boards)


def _joined(byes: list[Bye]) -> list[Bye]:
    boards: dict[Bye, set[int]] = defaultdict(set)
    for bye in byes:
        boards[bye._replace(boards=())].update(bye.boards)
    return [bye._replace(boards=tuple(sorted(numbers))) for bye, numbers in boards.items()]


def _place(name: str, text: str) -> int:
    if not text:
        raise Refusal(f"The {name} is missing.")
    number = whole_number(re.sub(f"(?i)^({name}|{name[0]}|#) ?", "", text))
    if not number or number > HIGHEST_PLACE:
        raise Refusal(f"“{text}” is not a {name}. Write a number from 1 to {HIGHEST_PLACE}.")
    return number


def _boards(text: str) -> tuple[int, ...]:
    if not text:
        raise Refusal("The boards are missing.")
    plain = re.sub(r"^(boards?|bds?) ?", "", plain_signs(text).casefold())
    plain = _undated(re.sub(r" ?(-|\bto\b|\.\.) ?", "-", plain))
    boards: set[int] = set()
    for part in [plain] if whole_number(plain) else re.split(r"(?:[ ,;&+]|and)+", plain):
        ends = [whole_number(end) or 0 for end in part.split("-")]
        if len(ends) > 2 or not 0 < ends[0] <= ends[-1] <= min(MAX_NUMBER, ends[0] + MAX_BOARDS):
            raise Refusal(
                f"“{text}” is not a set of boards. Write 1-3, or 1 2 3. If a spreadsheet turns "
                "that into a date, write 1 to 3."
            )
        boards.update(range(ends[0], ends[-1] + 1))
    return tuple(sorted(boards))


def _undated(text: str) -> str:
    """A spreadsheet saves 1-3 as 01-Mar or as 3-Jan. Either way, both ends are still there."""
    found = re.fullmatch(r"(\d\d?)[- ]([a-z]{3})|([a-z]{3})[- ](\d\d?)", text)
    if not found or (month := found[2] or found[3]) not in _MONTHS:
        return text
    first, last = sorted([int(found[1] or found[4]), _MONTHS.index(month) + 1])
    return f"{first}-{last}"


def _with_pairs_settled(seatings: list[Seating]) -> list[Seating]:
    unplayed = TableResult(Status.PASSED_OUT, 0)  # any result will do, so that the line counts
    lines = [Line(row.boards[0], row.ns, row.ew, unplayed) for row in seatings]
    try:
        lines = settle_numbering(lines)
    except Refusal:
        # A number sits both ways on only a few boards: a slip, whose line the validator finds.
        lines = settle_numbering(lines, Numbering.SHARED)
    return [row._replace(ns=line.ns, ew=line.ew) for row, line in zip(seatings, lines, strict=True)]
