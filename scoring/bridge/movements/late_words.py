"""What to tell the room about an extra pair. It is read from the seatings alone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from scoring.bridge.facts import PairKey
from scoring.bridge.movements.announcement import Point, appendix_moves
from scoring.bridge.movements.appendix import Appendix, appendix_in
from scoring.bridge.movements.late_pairs import Way, late_pairs_in, once_arrived
from scoring.bridge.movements.movement import Movement, Seating, numbered
from scoring.bridge.movements.rover import Roving, roving_in
from scoring.bridge.movements.validation import repeat_meetings, shared_boards

_TITLES = {
    Way.EMPTY_SEAT: "in the empty seat",
    Way.ROVER: "as a rover",
    Way.APPENDIX: "by an appendix",
    Way.ADDED_TABLE: "at an added table",
}


class Stop(NamedTuple):
    round: int
    seat: str  # empty in a round that the pair sits out
    boards: str = ""
    note: str = ""


@dataclass(frozen=True)
class Telling:
    title: str
    points: list[Point]  # each under whom to tell
    stops: list[Stop]  # the late pair's own rounds
    plays_under_half: bool


def telling(
    movement: Movement, key: PairKey, firsts: Mapping[PairKey, int], last_round: int
) -> Telling:
    """`firsts` has the round from which each late pair is there."""
    first_round = firsts[key]
    way = late_pairs_in(movement).get(key, Way.EMPTY_SEAT)
    roving, appendix = roving_in(movement), appendix_in(movement)
    rounds = range(first_round, last_round + 1)
    rest = once_arrived(movement, firsts)
    rest = replace(rest, seatings=tuple(row for row in rest.seatings if row.round in rounds))
    own = {row.round: row for row in rest.played if key in (row.ns, row.ew)}
    name = f"Pair {key.label()}"
    if way is Way.ROVER and roving:
        points = [*_rover(name, roving)]
    elif way is Way.ADDED_TABLE and roving:
        points = [*_added_table(name, roving)]
    elif way is Way.APPENDIX and appendix:
        has_second = movement.missing != appendix.second_pair
        points = [*_appendix(name, appendix, has_second, plays_at_once=1 in own)]
    elif appendix and key == appendix.second_pair:
        points = [*_second_in_appendix(name, appendix, first_round)]
    else:
        points = [Point("Everyone", f"{name} takes the empty seat from round {first_round}.")]
        points += [Point("Sit-outs", "Whoever would have sat out for that seat now plays them.")]
    if again := [met.words for met in repeat_meetings(rest) if key in met.pairs]:
        points.append(Point("Meeting again", " ".join(again)))
    notes = _sharing(rest, own)
    if way is Way.ROVER and roving:
        added = {row.round: f"goes to table {row.table}" for row in roving.added}
        for round_, _, displaced in roving.visits:
            notes[round_] = f"{displaced.label()} {added.get(round_, 'sits out')}"
    stops = [_stop(own[n], key, notes.get(n, "")) if n in own else Stop(n, "") for n in rounds]
    return Telling(f"{name} joins {_TITLES[way]}", points, stops, 2 * len(own) < last_round)


def _stop(row: Seating, key: PairKey, note: str) -> Stop:
    seat = f"Table {row.table} {'NS' if row.ns == key else 'EW'}"
    return Stop(row.round, seat, numbered("Board", row.boards), note)


def _sharing(movement: Movement, own: dict[int, Seating]) -> dict[int, str]:
    return {
        share.round: f"Shares with table {min(set(share.tables) - {own[share.round].table})}"
        for share in shared_boards(movement)
        if share.round in own and own[share.round].table in share.tables
    }


def _rover(name: str, roving: Roving) -> Iterator[Point]:
    first, *onward = roving.visits
    yield Point(
        "Everyone",
        f"{name} joins us from round {first.round}. East-West and the boards move as before.",
    )
    yield Point(
        "North-South",
        f"When {name.replace('P', 'p', 1)} comes to your table, give it your seats for that round, "
        "and take them back for the next. It happens to you once at most.",
    )
    yield Point(
        name,
        f"Start at table {first.table}, in place of pair {first.displaced.label()}. "
        + "Take a note of your route, which has another table in each round. " * bool(onward)
        + "Score under your own number.",
    )


def _added_table(name: str, roving: Roving) -> Iterator[Point]:
    first = roving.added[0]
    yield Point(
        "Everyone", f"{name} joins us from round {first.round}, at a new table {first.table}."
    )
    yield Point(
        "North-South",
        f"When the rover takes your seats, do not sit out. Play at table {first.table}, and share "
        "your own table’s boards.",
    )
    yield Point(name, f"Stay at table {first.table}. Your opponents bring the boards.")


def _appendix(
    name: str, appendix: Appendix, has_second: bool, plays_at_once: bool
) -> Iterator[Point]:
    table = appendix.table
    yield Point(
        "Everyone",
        f"{name} joins us, so the move changes: both directions now move. "
        f"There is a new table {table}, beside table 1.",
    )
    yield from (Point(*move) for move in appendix_moves(appendix, has_second))
    yield Point("The boards", f"They still move down one table. Table 1’s go to table {table - 1}.")
    start = f"Start at table {table}" if plays_at_once else f"Sit out round 1 at table {table}"
    yield Point(name, f"{start}. Then go to table 3, and move with East-West.")


def _second_in_appendix(name: str, appendix: Appendix, first_round: int) -> Iterator[Point]:
    table = appendix.table
    yield Point("Everyone", f"{name} joins us from round {first_round}, at table {table}.")
    yield Point("East-West", f"When you come to table {table}, play them instead of sitting out.")
    yield Point(
        f"Tables 1 and {table}",
        "Share table 1’s boards. Pass each one on as soon as you have played it.",
    )
    yield Point(name, f"Stay at table {table}. The other North-South pairs move, but you do not.")
