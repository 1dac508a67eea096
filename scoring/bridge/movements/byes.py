"""Turning a movement's byes into one empty seat, which a late pair can take."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from scoring.bridge.facts import PairKey, PairLine
from scoring.bridge.grouped import grouped
from scoring.bridge.movements.movement import Movement, Seating, pair
from scoring.bridge.movements.recorded import movement_of
from scoring.bridge.movements.rover import roving_in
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


def with_sit_outs_as_a_seat(movement: Movement) -> Movement:
    """For one that leaves its byes out: one pair is idle in every round, at a table not in use.

    Those whom a rover displaces have no such table until one is added for them.
    """
    if movement.missing or roving_in(movement):
        return movement
    sides, byes = movement.starting_sides, []
    for round_, rows in grouped(sorted(movement.seatings), lambda row: row.round).items():
        idle = sides.keys() - {key for row in rows for key in (row.ns, row.ew)}
        if len(idle) != 1:
            return movement
        waiting, used = idle.pop(), {row.table for row in rows}
        table = next(table for table in count(1) if table not in used)
        side = sides[waiting] if movement.winners == 2 else Side.EW
        if waiting.line is not PairLine.ALL:
            side = Side(waiting.line)
        byes.append(Bye(round_, table, side, waiting, ()))
    return with_empty_seat(movement, byes)


def _boards_missed(movement: Movement, key: PairKey) -> tuple[int, ...]:
    """The one set that the pair plays nowhere else, if there is just one."""
    played = {board for row in movement.seatings if key in (row.ns, row.ew) for board in row.boards}
    sets = {row.boards for row in movement.seatings if played.isdisjoint(row.boards)}
    return sets.pop() if len(sets) == 1 else ()
