"""A Swiss round's draw, cut into screens. The facts hold no draw until it is shown."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from scoring.bridge.grouped import grouped
from scoring.bridge.matches import MatchState
from scoring.bridge.movements.movement import number_ranges
from scoring.bridge.night import DEPRIVED
from scoring.queries.sheets import Sheets, ShownPair
from scoring.queries.wall import FEWEST_ROWS

MOST_ROWS = 16


class DrawnSeats(NamedTuple):
    table: int | None  # None for a bye
    sides: list[ShownPair]
    boards: str = ""


@dataclass(frozen=True)
class DrawScreen:
    round: int
    seats: list[DrawnSeats]

    @property
    def rows(self) -> int:
        return max(FEWEST_ROWS, len(self.seats) + len(self.seats) % 2)


def draw_screens(sheets: Sheets) -> list[DrawScreen]:
    """The latest round until it is over, and the one before if the draw runs a round behind."""
    if not sheets.kind.is_swiss or sheets.session.is_published:
        return []
    matches = sheets.results.matches
    latest = max((match.round or 0 for match in matches), default=0)
    going = {x.round for x in matches if x.state in (MatchState.UNPLAYED, MatchState.INCOMPLETE)}
    screens = []
    for number in range(latest - sheets.rules.lagged_draw, latest + 1):
        if number in going and (seats := _seats(sheets, number)):
            size = ceil(len(seats) / ceil(len(seats) / MOST_ROWS))
            screens += [DrawScreen(number, seats[at:][:size]) for at in range(0, len(seats), size)]
    return screens


def _seats(sheets: Sheets, number: int) -> list[DrawnSeats]:
    facts, entrants = sheets.results.facts, sheets.entrants
    lines = [line for line in facts.lines if line.round == number and line.table]
    lines = [line for line in lines if line.ruling_reason != DEPRIVED]
    lines.sort(key=lambda line: (line.table, line.id))
    meetings = grouped(lines, lambda line: (line.table, frozenset((line.ns, line.ew))))
    seats = [
        DrawnSeats(
            table,
            [entrants[facts.entrants_of(pair)[0]] for pair in (own[0].ns, own[0].ew)],
            number_ranges(line.board for line in own),
        )
        for (table, _), own in meetings.items()
    ]
    byes = (x for x in sheets.results.matches if x.round == number and x.state is MatchState.BYE)
    return seats and [*seats, *(DrawnSeats(None, [entrants[bye.sides[0]]]) for bye in byes)]
