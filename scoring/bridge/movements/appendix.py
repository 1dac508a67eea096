"""An appendix: an added table that shares table 1's boards, in a room where both lines move.

North-South go up one table and East-West up two. The East-West pair that began at table 1 stays
there, and the late pair takes over its moves. Whoever is due at table 1 goes to the added table.
Tables and rounds count from 0 in the formulas here.
"""

from dataclasses import replace
from typing import NamedTuple

from scoring.bridge.facts import PairKey
from scoring.bridge.movements.movement import Movement, Seating
from scoring.bridge.movements.sides import switching, unswitched
from scoring.bridge.movements.validation import validate
from scoring.bridge.refusal import Refusal

PRIME_TABLES = (5, 7, 11, 13, 17, 19, 23, 29)  # with 2 or 3, a move comes back to the same boards
_NAMED = " with an appendix"


class Appendix(NamedTuple):
    table: int
    late_pair: PairKey
    second_pair: PairKey  # North-South at the added table, or its empty seat
    stays: PairKey  # East-West at table 1


def with_appendix(movement: Movement, late: PairKey, second: PairKey) -> Movement:
    """`second` is left as the missing pair."""
    if movement.tables not in PRIME_TABLES:
        raise Refusal(
            "An appendix needs a prime number of tables, from 5 (5, 7, 11, 13 and so on), so that "
            f"nobody comes to the same boards twice. This has {movement.tables}."
        )
    rows, switched = unswitched(movement)
    if _is_a_full_room(rows, movement.tables) and rows == _plain(rows):
        seatings = _switching_alike(_appended(rows, late, second), switched, movement.tables + 1)
        new = replace(movement, name=movement.name + _NAMED, seatings=seatings, missing=second)
        if not validate(new).errors:
            return new
    raise Refusal(
        "An appendix needs a plain Mitchell: East-West up one table, the boards down one."
    )


def appendix_in(movement: Movement) -> Appendix | None:
    """Read from the seatings alone."""
    rows, _ = unswitched(movement)
    added = movement.tables
    if added - 1 not in PRIME_TABLES or not _is_a_full_room(rows, added):
        return None
    late, second = rows[added - 1].ew, rows[added - 1].ns
    if rows != sorted(_appended([row for row in rows if row.table != added], late, second)):
        return None
    return Appendix(added, late, second, rows[0].ew)


def without_appendix(movement: Movement, appendix: Appendix) -> Movement:
    rows, switched = unswitched(movement)
    is_late = movement.missing in (appendix.late_pair, appendix.second_pair)
    return replace(
        movement,
        name=movement.name.removesuffix(_NAMED),
        seatings=switching(_plain([row for row in rows if row.table != appendix.table]), switched),
        missing=None if is_late else movement.missing,
    )


def _is_a_full_room(rows: list[Seating], tables: int) -> bool:
    places = [(at // tables + 1, at % tables + 1) for at in range(len(rows))]
    return bool(rows) and not len(rows) % tables and [row[:2] for row in rows] == places


def _moving(rows: list[Seating], ns_step: int, ew_step: int) -> list[Seating]:
    """The first round's pairs, each line going up so many tables a round. The boards stay put."""
    start = [row for row in rows if row.round == 1]

    def came_from(row: Seating, step: int) -> Seating:
        return start[(row.table - 1 - step * (row.round - 1)) % len(start)]

    return [r._replace(ns=came_from(r, ns_step).ns, ew=came_from(r, ew_step).ew) for r in rows]


def _plain(rows: list[Seating]) -> list[Seating]:
    return _moving(rows, 0, 1)


def _appended(rows: list[Seating], late: PairKey, second: PairKey) -> list[Seating]:
    stays, added = rows[0].ew, rows[-1].table + 1
    moved = [row._replace(ew=late) if row.ew == stays else row for row in _moving(rows, 1, 2)]
    return [
        *(row._replace(ew=stays) if row.table == 1 else row for row in moved),
        *(row._replace(table=added, ns=second) for row in moved if row.table == 1),
    ]


def _switching_alike(
    rows: list[Seating], switched: set[tuple[int, int]], added: int
) -> tuple[Seating, ...]:
    """The added table is switched whenever table 1 is."""
    return switching(rows, switched | {(round_, added) for round_, at in switched if at == 1})
