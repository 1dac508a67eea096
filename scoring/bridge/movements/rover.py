"""A rover: an extra North-South pair, which takes another pair's seats in each round.

The pair that it displaces sits out, unless a second extra pair plays it at an added table.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from scoring.bridge.facts import PairKey
from scoring.bridge.grouped import grouped
from scoring.bridge.movements.movement import Movement, Seating
from scoring.bridge.movements.rover_route import route_among, usual_route
from scoring.bridge.movements.sides import switching, unswitched
from scoring.bridge.refusal import Refusal

_NAMED = " with a rover"


class Visit(NamedTuple):
    round: int
    table: int
    displaced: PairKey


class Roving(NamedTuple):
    pair: PairKey
    visits: list[Visit]
    added: list[Seating]  # not arrow switched, so the second extra pair is East-West

    @property
    def second_pair(self) -> PairKey | None:
        return self.added[0].ew if self.added else None


def with_rover(
    movement: Movement,
    rover: PairKey,
    first_round: int = 2,
    closed: Collection[tuple[int, int]] = (),
    wished: Mapping[int, int] | None = None,
) -> Movement:
    """It keeps away from the rounds and tables that are `closed`."""
    rows, switched = unswitched(movement)
    hosts = {(row.table, row.ns) for row in rows}
    is_full = len(rows) == movement.tables * movement.rounds
    if not (is_full and len(hosts) == movement.tables):
        raise Refusal("A rover needs a Mitchell, in which every North-South pair keeps its table.")
    if first_round <= rows[0].round:
        raise Refusal("A rover sits out the first round, so it can play from round 2.")
    seats = {
        round_: [row for row in tables if row[:2] not in closed]
        for round_, tables in grouped(rows, lambda row: row.round).items()
        if round_ >= first_round
    }
    if not seats:
        raise Refusal("There is no round left for a rover to play.")
    if not (route := route_among(seats, wished or usual_route(movement.tables))):
        raise Refusal("No table is left at which a rover could play.")
    rows = [row._replace(ns=rover) if row in route else row for row in rows]
    return replace(movement, name=movement.name + _NAMED, seatings=switching(rows, switched))


def roving_in(movement: Movement) -> Roving | None:
    """Read from the seatings alone."""
    rows, _ = unswitched(movement)
    hosts = {row.table: row.ns for row in rows if row.round == rows[0].round}
    visited = [row for row in rows if hosts.get(row.table, row.ns) != row.ns]
    rovers = {row.ns for row in visited}
    if len(rovers) != 1 or rovers & {*hosts.values()}:
        return None
    visits = [Visit(row.round, row.table, hosts[row.table]) for row in visited]
    added = [row for row in rows if row.table not in hosts]
    displaced = {(visit.round, visit.displaced) for visit in visits}
    if len({row.ew for row in added}) > 1 or any((r.round, r.ns) not in displaced for r in added):
        return None
    return Roving(rovers.pop(), visits, added)


def without_rover(movement: Movement, roving: Roving) -> Movement:
    """The added table goes too."""
    return replace(
        without_visits(without_added_table(movement, roving), roving.visits),
        name=movement.name.removesuffix(_NAMED),
        missing=None if movement.missing in (roving.pair, roving.second_pair) else movement.missing,
    )


def without_visits(movement: Movement, visits: list[Visit]) -> Movement:
    """The displaced pairs keep their seats."""
    rows, switched = unswitched(movement)
    hosts = {visit[:2]: visit.displaced for visit in visits}
    rows = [row._replace(ns=hosts.get(row[:2], row.ns)) for row in rows]
    return replace(movement, seatings=switching(rows, switched))


def with_added_table(movement: Movement, roving: Roving, pair: PairKey, first: int) -> Movement:
    """From round `first`, it plays the displaced pair on the boards of that pair's own table."""
    rows, switched = unswitched(movement)
    table = max(row.table for row in rows) + 1
    boards = {row[:2]: row.boards for row in rows}
    visits = [visit for visit in roving.visits if visit.round >= first]
    if not visits:
        raise Refusal(f"The rover displaces nobody in round {first} or later.")
    rows += [Seating(each.round, table, each.displaced, pair, boards[each[:2]]) for each in visits]
    switched |= {(each.round, table) for each in visits if each[:2] in switched}
    return replace(movement, seatings=switching(rows, switched))


def without_added_table(movement: Movement, roving: Roving) -> Movement:
    added = {row[:2] for row in roving.added}
    return replace(movement, seatings=tuple(r for r in movement.seatings if r[:2] not in added))
