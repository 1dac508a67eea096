"""Where the boards go before play, and how they move. It is read from the seatings alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from scoring.bridge.grouped import grouped
from scoring.bridge.movements.movement import Movement, number_ranges, numbered
from scoring.bridge.movements.validation import SharedBoards, shared_boards

Boards = tuple[int, ...]
Runs = dict[int, list[Boards]]  # each table's boards, round by round


@dataclass(frozen=True)
class Place:
    """A table, or with no number a stand, where sets wait with the next to be played on top."""

    table: int | None
    sets: tuple[Boards, ...]
    note: str = ""

    @property
    def boards(self) -> str:
        if len(self.sets) > 2 and list(self.sets) == sorted(self.sets):
            return number_ranges(board for boards in self.sets for board in boards)
        return ", ".join(map(number_ranges, self.sets))


@dataclass(frozen=True)
class Copy:
    """One copy of the boards, which stays among its own tables."""

    places: list[Place]
    moving: str

    @property
    def tables(self) -> str:
        return numbered("table", (place.table for place in self.places if place.table))


def _runs(movement: Movement) -> Runs:
    rounds = sorted({row.round for row in movement.seatings})
    at = {row[:2]: tuple(sorted(row.boards)) for row in movement.seatings}
    tables = sorted({row.table for row in movement.seatings})
    return {table: [at.get((round_, table), ()) for round_ in rounds] for table in tables}


def shares_in_the_room(movement: Movement) -> list[SharedBoards]:
    """Who passes boards to whom during a round. A copy stays among its own tables."""
    parts = _by_copy(_runs(movement), movement.copies)
    if parts is None:
        return shared_boards(movement)
    rows = [tuple(row for row in movement.seatings if row.table in part) for part in parts]
    alone = [replace(movement, seatings=seatings, copies=1) for seatings in rows]
    return [share for part in alone for share in shared_boards(part)]


def board_plan(movement: Movement) -> list[Copy]:
    runs = _runs(movement)
    idle = set(runs) - {row.table for row in movement.played}
    parts = _by_copy(runs, movement.copies)
    if parts is None:
        return [_as_the_cards_say(runs, idle, movement.copies)]
    return [_copy(part, idle) for part in parts]


def _by_copy(runs: Runs, copies: int) -> list[Runs] | None:
    """A copy serves a row of tables that pass boards along, and no set twice if that can be."""
    if copies == 1:
        return [runs]
    for most_apart in range(copies, -1, -1):
        parts: list[Runs] = []
        apart = 0
        for table, run in runs.items():
            before = runs.get(table - 1)
            passes = before is not None and (before[1:] == run[:-1] or before[:-1] == run[1:])
            if passes and apart < most_apart and any(run[0] == r[0] for r in parts[-1].values()):
                passes, apart = False, apart + 1
            if not passes:
                parts.append({})
            parts[-1][table] = run
        if len(parts) == copies:
            return parts
    return None


def _ring(runs: Runs) -> list[Boards] | None:
    """The sets in the one order in which every table plays them, if there is such an order."""
    sets = {boards for run in runs.values() for boards in run}
    steps = {step for run in runs.values() for step in pairwise(run)}
    following = dict(steps)
    are_apart = sum(map(len, sets)) == len({board for boards in sets for board in boards})
    if (
        () in sets
        or not are_apart
        or not len(steps) == len(following) == len({*following.values()})
    ):
        return None
    ring = [min(sets - {*following.values()} or sets)]
    while ring[-1] in following and following[ring[-1]] != ring[0]:
        ring.append(following[ring[-1]])
    return ring if steps and len(ring) == len(sets) else None


def _copy(runs: Runs, idle: set[int]) -> Copy:
    ring = _ring(runs)
    if ring is None:
        return _as_the_cards_say(runs, idle, 1)
    in_play = {run[0] for table, run in runs.items() if table not in idle}
    # Boards pass through a sit-out table, unless it would only have shared them.
    starts = {t: run[0] for t, run in runs.items() if t not in idle or run[0] not in in_play}
    holders = grouped(starts, starts.__getitem__)
    places = []
    gives_to: dict[Boards, Boards] = {}
    for table in runs:
        if table not in starts:
            places.append(Place(table, (), "Sit-out table"))
            continue
        boards = starts[table]
        places.append(Place(table, (boards,), _note(table, holders[boards], idle)))
        *waiting, next_held = _up_to_the_next_held(ring, boards, holders)
        gives_to[next_held] = boards
        if waiting and table == holders[boards][-1]:
            note = (
                f"Table {table} takes from the top, and table {holders[next_held][0]} "
                "puts its boards underneath."
            )
            places.append(Place(None, tuple(waiting), note if len(holders) > 1 else ""))
    return Copy(places, _moving(starts, gives_to, places))


def _up_to_the_next_held(
    ring: list[Boards], boards: Boards, holders: dict[Boards, list[int]]
) -> Iterator[Boards]:
    after = ring.index(boards) + 1
    for each in ring[after:] + ring[:after]:
        yield each
        if each in holders:
            return


def _note(table: int, holders: Sequence[int], idle: set[int]) -> str:
    if table in idle:
        return "Sit-out table"
    others = [other for other in holders if other != table]
    return f"Shares with {numbered('table', others)}" if others else ""


def _moving(starts: dict[int, Boards], gives_to: dict[Boards, Boards], places: list[Place]) -> str:
    stands = sum(place.table is None for place in places)
    if len(gives_to) == 1:
        return (
            "Take each round’s boards from the stand, top first, and put the old ones underneath."
        )
    steps = [(lower, upper) for lower, upper in pairwise(starts.values()) if lower != upper]
    first, last = min(starts), max(starts)
    if all(gives_to[upper] == lower for lower, upper in steps):
        way, giver, taker = "down", first, last
    elif all(gives_to[lower] == upper for lower, upper in steps):
        way, giver, taker = "up", last, first
    else:
        return "After each round, move the boards as the movement cards say."
    through = f", by way of the stand{'s' * (stands > 1)}" if stands else ""
    words = f"After each round the boards move {way} one table{through}."
    if starts[first] == starts[last]:
        if way == "down" and places[-2].table and starts.get(last - 1) != starts[last]:
            return f"{words} The shared boards go to table {places[-2].table}."
        return words
    if starts[taker] != (next_in_line := gives_to[starts[giver]]):
        # The row has more tables than sets, so the circle closes before its far end.
        taker = next(table for table, boards in starts.items() if boards == next_in_line)
    to_a_stand = way == "down" and places[-1].table is None
    return (
        f"{words} Table {giver}’s go to {'the stand at table' if to_a_stand else 'table'} {taker}."
    )


def _as_the_cards_say(runs: Runs, idle: set[int], copies: int) -> Copy:
    starts = {table: run[0] for table, run in runs.items() if run[0] and table not in idle}
    holders = grouped(starts, starts.__getitem__)
    sharing = [tuple(tables) for tables in holders.values() if len(tables) > copies]
    places = [
        Place(table, (run[0],), _note(table, next((s for s in sharing if table in s), ()), idle))
        if table in starts
        else Place(table, (), "Sit-out table" if table in idle else "Not used at first")
        for table, run in runs.items()
    ]
    every = {board for run in runs.values() for boards in run for board in boards}
    if waiting := every - {board for boards in starts.values() for board in boards}:
        places.append(Place(None, (tuple(sorted(waiting)),), "Not played in the first round."))
    moving = "After each round, move the boards as the movement cards say."
    if copies > 1:
        moving += f" There are {copies} copies, for tables that play the same boards at once."
    return Copy(places, moving)
