"""One check for every movement, whether it is ours or a club's own."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from scoring.bridge.facts import MAX_BOARDS, MAX_NUMBER, MAX_PAIRS, MAX_RESULTS, PairKey, PairLine
from scoring.bridge.movements.movement import Movement, Seating, numbered


class RepeatMeeting(NamedTuple):
    pairs: tuple[PairKey, PairKey]
    rounds: tuple[int, ...]

    @property
    def words(self) -> str:
        one, other = (key.label() for key in self.pairs)
        return f"Pairs {one} and {other} meet in {numbered('round', self.rounds)}."


class SharedBoards(NamedTuple):
    """More tables want these boards in one round than there are copies."""

    round: int
    tables: tuple[int, ...]
    boards: tuple[int, ...]

    @property
    def words(self) -> str:
        tables, boards = numbered("table", self.tables), numbered("board", self.boards)
        return f"In round {self.round}, {tables} share {boards}."


@dataclass(frozen=True)
class Report:
    """A movement with errors cannot be played. The rest are for the director to know."""

    errors: list[str]
    repeat_meetings: list[RepeatMeeting]
    shared_boards: list[SharedBoards]


def validate(movement: Movement) -> Report:
    # The missing pair's seatings are checked too, since a late pair may take them up.
    rows = sorted(movement.seatings)
    errors = [*_whole_faults(movement), *_row_faults(rows), *_clashes(rows), *_replays(rows)]
    return Report(list(dict.fromkeys(errors)), repeat_meetings(movement), shared_boards(movement))


def repeat_meetings(movement: Movement) -> list[RepeatMeeting]:
    rounds = defaultdict(set)
    for row in movement.played:
        one, other = sorted((row.ns, row.ew), key=lambda key: key.order)
        rounds[one, other].add(row.round)
    return [RepeatMeeting(pairs, tuple(sorted(at))) for pairs, at in rounds.items() if len(at) > 1]


def shared_boards(movement: Movement) -> list[SharedBoards]:
    tables = defaultdict(set)
    for row in movement.played:
        for board in row.boards:
            tables[row.round, board].add(row.table)
    shared = defaultdict(list)
    for (round_, board), at in sorted(tables.items()):
        if len(at) > movement.copies:
            shared[round_, tuple(sorted(at))].append(board)
    return [SharedBoards(round_, at, tuple(boards)) for (round_, at), boards in shared.items()]


def _place(row: Seating) -> str:
    return f"Round {row.round}, table {row.table}"


def _whole_faults(movement: Movement) -> Iterator[str]:
    if not movement.played:
        yield "The movement has no table at which two pairs play."
    sides = movement.starting_sides
    boards = [board for row in movement.seatings for board in row.boards]
    for count, limit, things in (
        (len(sides), MAX_PAIRS, "pairs"),
        (len(set(boards)), MAX_BOARDS, "boards"),
        (len(boards), MAX_RESULTS, "results"),
    ):
        if count > limit:
            yield f"A movement can have {limit:,} {things} at most, not {count:,}."
    if movement.missing and movement.missing not in sides:
        yield f"The missing pair, {movement.missing.label()}, is not in the movement."
    if len({key.line is PairLine.ALL for key in sides}) > 1:
        yield "Some pairs are numbered with a direction and some without. Use one way for all."
    if movement.winners not in (1, 2):
        yield f"A movement has one winner or two, not {movement.winners}."
    if movement.winners == 2:
        for row in sorted(movement.seatings):
            for side, key in (("NS", row.ns), ("EW", row.ew)):
                if sides[key] != side and row.ns != row.ew:
                    yield (
                        f"{_place(row)}: pair {key.label()} changes direction, "
                        "so there cannot be two winners."
                    )
                    return


def _row_faults(rows: list[Seating]) -> Iterator[str]:
    for row in rows:
        if row.ns == row.ew:
            yield f"{_place(row)}: pair {row.ns.label()} cannot play against itself."
        if not row.boards:
            yield f"{_place(row)}: there are no boards."
        if twice := [board for board, times in Counter(row.boards).items() if times > 1]:
            yield f"{_place(row)}: {numbered('board', twice)} would be played twice."
        for thing, numbers in (
            ("round", [row.round]),
            ("table", [row.table]),
            ("pair", [row.ns.number, row.ew.number]),
            ("board", row.boards),
        ):
            for number in numbers:
                if not 1 <= number <= MAX_NUMBER:
                    yield f"{_place(row)}: {thing}s run from 1 to {MAX_NUMBER:,}, not {number}."


def _clashes(rows: list[Seating]) -> Iterator[str]:
    for (round_, table), times in Counter(row[:2] for row in rows).items():
        if times > 1:
            yield f"Round {round_}, table {table}: the table is used more than once."
    tables = defaultdict(set)
    for row in rows:
        for key in (row.ns, row.ew):
            tables[row.round, key].add(row.table)
    for (round_, key), at in tables.items():
        if len(at) > 1:
            yield f"Round {round_}: pair {key.label()} is at {numbered('table', at)} at once."


def _replays(rows: list[Seating]) -> Iterator[str]:
    first_play: dict[tuple[PairKey, int], int] = {}
    for index, row in enumerate(rows):
        for key in (row.ns, row.ew):
            again = defaultdict(list)
            for board in row.boards:
                if (first := first_play.setdefault((key, board), index)) != index:
                    again[first].append(board)
            for first, boards in again.items():
                yield (
                    f"{_place(row)}: pair {key.label()} has already played "
                    f"{numbered('board', boards)}, in {_place(rows[first]).lower()}."
                )
