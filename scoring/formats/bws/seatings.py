"""RoundData: who is to play which boards, and where."""

import re
from collections.abc import Callable, Iterator, Sequence

from scoring.bridge.facts import MAX_BOARDS, MAX_RESULTS, Line, PairKey, PairLine
from scoring.bridge.movements.movement import Seating
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import Side
from scoring.bridge.table_result import PENDING
from scoring.formats.bws.row import Row


def planned_lines(rows: Sequence[Row], section_of: Callable[[Row], str]) -> list[Line]:
    """A blank line for each board of each seating. Pair 0 is nobody."""
    lines: list[Line] = []
    for row in rows:
        if row.number("South") or row.number("West"):
            raise Refusal("This is an individual event, which cannot be read from a .bws file.")
        ns, ew = _pairs(row, section_of)
        if ns.number or ew.number:
            round_, table = row.serial("Round"), row.serial("Table")
            lines += (Line(n, ns, ew, PENDING, round=round_, table=table) for n in _boards(row))
        if len(lines) > MAX_RESULTS:
            raise Refusal(f"The movement is over the limit of {MAX_RESULTS:,} results.")
    return lines


def idle_seats(rows: Sequence[Row], section_of: Callable[[Row], str]) -> list[Line]:
    """Pairs that wait at a table with no boards, as a rover does at first. Their board is 0."""
    return [
        Line(0, ns, ew, PENDING, round=row.serial("Round"), table=row.serial("Table"))
        for row in rows
        for ns, ew in [_pairs(row, section_of)]
        if (ns.number or ew.number) and not _boards(row)
    ]


def _pairs(row: Row, section_of: Callable[[Row], str]) -> list[PairKey]:
    numbers = (row.serial(f"{side}Pair", lowest=0) for side in Side)
    return [PairKey(section_of(row), PairLine.ALL, number) for number in numbers]


def _boards(row: Row) -> Sequence[int]:
    if listed := row.text("CustomBoards"):
        if not re.fullmatch(r"(0*[1-9][0-9]{0,3}(?:[,; ]+|$))+", listed):
            raise Refusal(f"{row.place}: “{listed}” is not a list of boards.")
        return list(dict.fromkeys(map(int, re.findall("[0-9]+", listed))))
    low, high = row.serial("LowBoard", lowest=0), row.serial("HighBoard", lowest=0)
    if not low and not high:
        return []
    if not (low and 0 <= high - low < MAX_BOARDS):
        raise Refusal(f"{row.place}: a round cannot run from board {low} to board {high}.")
    return range(low, high + 1)


def seatings_of(lines: Sequence[Line]) -> Iterator[Seating]:
    boards: dict[tuple[int, int, PairKey, PairKey], list[int]] = {}
    for line in lines:
        ns, ew = (line.pair(side)._replace(section="") for side in Side)
        boards.setdefault((line.round or 0, line.table or 0, ns, ew), []).append(line.board)
    return (Seating(*seats, tuple(numbers)) for seats, numbers in boards.items())


def still_to_play(planned: Sequence[Line], entered: Sequence[Line]) -> list[Line]:
    seated = {(line.board, line.pair(side)) for line in entered for side in Side}
    places = {(line.ns.section, line.round, line.table, line.board) for line in entered}
    return [
        line
        for line in planned
        if seated.isdisjoint((line.board, line.pair(side)) for side in Side)
        and (line.ns.section, line.round, line.table, line.board) not in places
    ]
