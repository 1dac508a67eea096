"""Turning a movement's byes into one empty seat, which a late pair can take."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from scoring.bridge.facts import PairKey, PairLine
from scoring.bridge.movements.movement import Movement, Seating, pair
from scoring.bridge.movements.recorded import movement_of
from scoring.bridge.movements.validation import validate
from scoring.bridge.seats import Side


class Bye(NamedTuple):
    round: int
    table: int
    side: Side  # where the pair that sits out would have sat
    pair: PairKey
    boards: tuple[int, ...]  # empty if they were not given


def with_empty_seat(movement: Movement, byes: Sequence[Bye]) -> Movement:
    """As it was, unless one pair could play in every bye."""
    if not byes:
        return movement
    known = movement.starting_sides
    line = PairLine(min(byes).side.other) if movement.numbered_apart else PairLine.ALL
    missing = next(key for number in count(1) if (key := pair(number, line)) not in known)
    seatings = []
    for bye in byes:
        waiting = bye.pair
        if not movement.numbered_apart:
            waiting = pair(waiting.number)
        elif waiting.line is PairLine.ALL:
            waiting = pair(waiting.number, PairLine(bye.side))
        if waiting not in known:
            return movement
        ns, ew = (waiting, missing) if bye.side is Side.NS else (missing, waiting)
        boards = bye.boards or _boards_missed(movement, waiting)
        seatings.append(Seating(bye.round, bye.table, ns, ew, boards))
    whole = replace(movement_of(movement.name, [*movement.seatings, *seatings]), missing=missing)
    return movement if validate(whole).errors or whole.winners != movement.winners else whole


def _boards_missed(movement: Movement, key: PairKey) -> tuple[int, ...]:
    """The one set that the pair plays nowhere else, if there is just one."""
    played = {board for row in movement.seatings if key in (row.ns, row.ew) for board in row.boards}
    sets = {row.boards for row in movement.seatings if played.isdisjoint(row.boards)}
    return sets.pop() if len(sets) == 1 else ()
