"""The two lines of a Mitchell, which an arrow switch turns round but does not mix."""

from scoring.bridge.facts import PairKey
from scoring.bridge.movements.movement import Movement, Seating
from scoring.bridge.seats import Side


def home_sides(movement: Movement) -> dict[PairKey, Side]:
    """Each pair's line. Empty unless every table always has one pair from each."""
    sides: dict[PairKey, Side] = {}
    for row in sorted(movement.seatings):
        ns = sides.setdefault(row.ns, sides.get(row.ew, Side.EW).other)
        if sides.setdefault(row.ew, ns.other) is ns:
            return {}
    return sides


def unswitched(movement: Movement) -> tuple[list[Seating], set[tuple[int, int]]]:
    """The seatings as if there were no arrow switch, and the round and table of each that is
    switched. There are none of either unless it is a kind of Mitchell."""
    sides = home_sides(movement)
    rows = sorted(movement.seatings) if sides else []
    switched = {row[:2] for row in rows if sides[row.ns] is Side.EW}
    return list(switching(rows, switched)), switched


def switching(rows: list[Seating], places: set[tuple[int, int]]) -> tuple[Seating, ...]:
    return tuple(
        row._replace(ns=row.ew, ew=row.ns) if row[:2] in places else row for row in sorted(rows)
    )
