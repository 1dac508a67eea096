"""Extra pairs in a movement: numbering them, finding them, and taking them out or along."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from enum import StrEnum
from itertools import count

from scoring.bridge.facts import PairKey, PairLine
from scoring.bridge.movements import appendix, rover
from scoring.bridge.movements.movement import Movement, pair
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import Side


class Way(StrEnum):
    """How an extra pair is fitted in."""

    EMPTY_SEAT = "seat"
    ROVER = "rover"
    APPENDIX = "appendix"
    ADDED_TABLE = "table"  # to play the pairs that a rover displaces

    @property
    def side(self) -> Side:
        return Side.NS if self is Way.ROVER else Side.EW


def next_number(movement: Movement, side: Side, taken: Collection[PairKey] = ()) -> PairKey:
    line = PairLine(side) if movement.numbered_apart else PairLine.ALL
    last = max((key.number for key in movement.starting_sides if key.line is line), default=0)
    return next(key for n in count(last + 1) if (key := pair(n, line)) not in taken)


def with_late_pair(
    movement: Movement,
    way: Way,
    first_round: int = 2,
    closed: Collection[tuple[int, int]] = (),
    taken: Collection[PairKey] = (),
) -> tuple[Movement, PairKey]:
    """With the new pair's number, which is none of `taken`. An empty seat needs no new movement."""
    key = next_number(movement, way.side, taken)
    if way is Way.ROVER:
        return rover.with_rover(movement, key, first_round, closed), key
    if way is Way.APPENDIX:
        second = next_number(movement, Side.NS, {*taken, key})
        return appendix.with_appendix(movement, key, second), key
    if (roving := rover.roving_in(movement)) is None or roving.added:
        raise Refusal("An added table needs a rover, whose displaced pairs are sitting out.")
    return rover.with_added_table(movement, roving, key, first_round), key


def late_pairs_in(movement: Movement) -> dict[PairKey, Way]:
    """In the order that they came. An appendix's empty seat is included."""
    if roving := rover.roving_in(movement):
        second = {roving.second_pair: Way.ADDED_TABLE} if roving.second_pair else {}
        return {roving.pair: Way.ROVER} | second
    if found := appendix.appendix_in(movement):
        return {found.late_pair: Way.APPENDIX, found.second_pair: Way.EMPTY_SEAT}
    return {}


def once_arrived(movement: Movement, firsts: Mapping[PairKey, int]) -> Movement:
    """Without the meetings that were due before one of their pairs had come."""
    met = (r for r in movement.seatings if r.round >= max(firsts.get(r.ns, 1), firsts.get(r.ew, 1)))
    return replace(movement, seatings=tuple(met))


def without_late_pairs(movement: Movement) -> Movement:
    if roving := rover.roving_in(movement):
        return rover.without_rover(movement, roving)
    if found := appendix.appendix_in(movement):
        return appendix.without_appendix(movement, found)
    return movement


def without_late_pair(movement: Movement, key: PairKey) -> Movement:
    """One that came by any way but an empty seat. A second pair may depend on it."""
    late = late_pairs_in(movement)
    if late[key] is Way.ADDED_TABLE and (roving := rover.roving_in(movement)):
        return rover.without_added_table(movement, roving)
    return without_late_pairs(movement)


def carried_over(old: Movement, new: Movement) -> tuple[Movement, dict[PairKey, PairKey]]:
    """`new` with the late pairs of `old`, and each one's new number, if it is the same room and
    they fit in the same way. Otherwise it is `new` as it was."""
    late = late_pairs_in(old)
    if not late or new.missing or without_late_pairs(old).tables != new.tables:
        return new, {}
    try:
        carried = _with_the_same_late_pairs(old, new)
    except Refusal:
        return new, {}
    return carried, dict(zip(late, late_pairs_in(carried), strict=False))


def _with_the_same_late_pairs(old: Movement, new: Movement) -> Movement:
    if (roving := rover.roving_in(old)) is None:
        return with_late_pair(new, Way.APPENDIX)[0]
    route = {visit.round: visit.table for visit in roving.visits}
    new = rover.with_rover(new, next_number(new, Side.NS), min(route), wished=route)
    return with_late_pair(new, Way.ADDED_TABLE, roving.added[0].round)[0] if roving.added else new
