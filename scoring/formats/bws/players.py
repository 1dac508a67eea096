"""PlayerNumbers and PlayerNames: who sat in each seat as play began."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from scoring.bridge.facts import Line, PairKey, PairLine, Person
from scoring.bridge.seats import SEATS, Seat, Side
from scoring.formats.bws.row import Row, Tables
from scoring.formats.bws.sections import own_letter


def players_in(
    tables: Tables, lines: Sequence[Line], section_of: Callable[[Row], str]
) -> dict[PairKey, tuple[Person, ...]]:
    """`lines` seat the pairs as the movement does, sit-outs and idle seats included."""
    rows = [row for row in tables("PlayerNumbers") or () if _number(row) or row.text("Name")]
    listed = _names_by_number(tables) if any(not row.text("Name") for row in rows) else {}
    at_table: dict[tuple[str, int | None, int | None], Line] = {}
    for line in sorted(lines, key=lambda line: line.round or 0):
        for round_ in (0, line.round):  # round 0 is before play
            at_table.setdefault((line.ns.section, line.table, round_), line)

    starting_table = _moves_before_play(tables, lines, section_of)
    playing = {line.pair(side) for line in lines if line.board for side in Side}

    seated: dict[PairKey, dict[Seat, Person]] = defaultdict(dict)
    first_seen: dict[PairKey, int | None] = {}
    for row in sorted(rows, key=lambda row: row.number("Round")):
        section, table, round_ = section_of(row), row.number("Table"), row.number("Round")
        if (section, table, round_) not in at_table and (section, table) not in starting_table:
            continue
        seat, number = Seat.parse(row.text("Direction")), _number(row)
        if seat.side is Side.EW and round_ <= 1:
            table = starting_table.get((section, table), table)
        if (found := at_table.get((section, table, round_))) is None:
            continue
        pair = found.pair(seat.side)
        if not found.board and pair not in playing:
            pair = _rover(found, playing) or pair
        if first_seen.setdefault(pair, found.round) == found.round:
            seated[pair][seat] = Person(row.text("Name") or listed.get(number, ""), number)
    return {
        pair: tuple(people[seat] for seat in SEATS if seat in people)
        for pair, people in seated.items()
    }


def _moves_before_play(
    tables: Tables, lines: Sequence[Line], section_of: Callable[[Row], str]
) -> dict[tuple[str, int], int]:
    """East-West may type their numbers at a home table, and start so many tables up or down."""
    moves: dict[tuple[str, int], int] = {}
    for row in tables("Section") or ():
        if step := row.number("EWMoveBeforePlay"):
            letter = own_letter(row, section_of)
            played_at = (
                line.table or 0 for line in lines if line.board and line.ns.section == letter
            )
            last = max(played_at, default=0)  # a rover's table is not on the way round
            if not tables("RoundData"):
                last = max(last, row.serial("Tables", lowest=0))
            moves |= {(letter, home): (home - 1 + step) % last + 1 for home in range(1, last + 1)}
    return moves


def _rover(idle: Line, playing: Collection[PairKey]) -> PairKey | None:
    """It waits in the North-South seats, whichever way it goes on to play."""
    if idle.ew.number:
        return None
    keys = (idle.ns._replace(line=line) for line in (idle.ns.line, PairLine.EW))
    return next((key for key in keys if key in playing), None)


def _number(row: Row) -> str:
    """Players with no number type zeros."""
    return row.text("Number") if row.text("Number").strip("0") else ""


def _names_by_number(tables: Tables) -> dict[str, str]:
    rows = tables("PlayerNames") or ()
    return {row.text(column): row.text("Name") for column in ("ID", "strID") for row in rows}
