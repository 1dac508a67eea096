"""From the pairs who came and the boards they want to a short list of movements, best first."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from scoring.bridge.facts import MAX_BOARDS
from scoring.bridge.figures import counted
from scoring.bridge.movements.balance import best_arrow_switch, ranking_balance
from scoring.bridge.movements.catalogue import (
    KINDS,
    MOST_TABLES,
    Spec,
    build,
    directions,
    possible_rounds,
    with_half_table,
)
from scoring.bridge.movements.description import describe
from scoring.bridge.movements.movement import Movement
from scoring.bridge.movements.validation import shared_boards
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import Side

__all__ = ["Offer", "describe", "offers"]

FEWEST_PAIRS, MOST_PAIRS = 3, 2 * MOST_TABLES
MOST_OFFERS = 5
MOST_OF_A_KIND = 2
FAR_BEHIND = 5  # in drawbacks, where 1 is about a board and a half off the length asked for


@dataclass(frozen=True)
class Offer:
    spec: Spec
    half_table: Side | None
    half_table_at: int | None
    movement: Movement
    title: str
    points: list[str]


def offers(pairs: int, boards: int) -> list[Offer]:
    if not FEWEST_PAIRS <= pairs <= MOST_PAIRS:
        advice = " Split a larger field into sections." if pairs > MOST_PAIRS else ""
        raise Refusal(
            f"There are movements for {FEWEST_PAIRS} to {MOST_PAIRS} pairs, not {pairs}.{advice}"
        )
    if not 1 <= boards <= MAX_BOARDS:
        raise Refusal(f"A session has from 1 to {MAX_BOARDS} boards, not {boards}.")
    ranked = [
        (_length_drawbacks(spec, pairs, boards) + _room_drawbacks(spec, movement), spec, movement)
        for plain in _likely_specs(pairs, boards)
        for spec, movement in _with_each_result(plain, half_table=pairs % 2 == 1)
    ]
    ranked.sort(key=lambda candidate: candidate[0])
    # The best with one winner and the best with two are always listed, however far behind.
    chosen = {movement.winners: place for place, (*_, movement) in reversed([*enumerate(ranked)])}
    places = set(chosen.values())
    seen: Counter[tuple[str, int]] = Counter()
    for place, (drawbacks, spec, movement) in enumerate(ranked):
        seen[spec.kind, movement.winners] += 1
        fresh = seen[spec.kind, movement.winners] <= MOST_OF_A_KIND
        if fresh and len(places) < MOST_OFFERS and drawbacks <= ranked[0][0] + FAR_BEHIND:
            places.add(place)
    return [_offer(*ranked[place][1:]) for place in sorted(places)]


def _likely_specs(pairs: int, boards: int) -> Iterator[Spec]:
    """The few lengths of each kind that are worth building."""
    tables = (pairs + 1) // 2
    shortest_round = 2 if boards >= 6 else 1
    for kind in KINDS:
        specs = [
            Spec(kind, tables, rounds, size)
            for rounds in _sensible_rounds(kind, tables)
            for size in range(1, MAX_BOARDS // _sets(kind, tables, rounds) + 1)
            if shortest_round <= size <= max(boards // rounds + 1, shortest_round)
        ]
        yield from sorted(specs, key=lambda spec: _length_drawbacks(spec, pairs, boards))[:3]


def _sensible_rounds(kind: str, tables: int) -> list[int]:
    possible = list(possible_rounds(kind, tables))
    if kind in ("relay", "hesitation"):
        possible = possible[-1:]  # their point is that everyone plays every board
    if kind == "web":
        # With fewer sets than tables in half the room, even two copies have to be shared.
        possible = [
            rounds for rounds in possible if tables >= 10 and rounds >= min(tables // 2, 12)
        ]
    if kind in ("mitchell", "skip") and tables % 2 == 0:
        possible = [rounds for rounds in possible if (rounds > tables // 2) == (kind == "skip")]
    return [rounds for rounds in possible if rounds >= 3]


def _sets(kind: str, tables: int, rounds: int) -> int:
    return tables if kind in ("mitchell", "skip") else rounds


def _with_each_result(spec: Spec, half_table: bool) -> Iterator[tuple[Spec, Movement]]:
    """With two winners where the movement has them, and with one as well balanced as can be."""
    movement = with_half_table(build(spec)) if half_table else build(spec)
    if movement.winners == 2:
        yield spec, movement
    switched = best_arrow_switch(movement, at_least=movement.winners - 1)
    yield replace(spec, arrow_switch=switched), movement.arrow_switched(switched)


def _length_drawbacks(spec: Spec, pairs: int, boards: int) -> float:
    """What can be judged without building the movement."""
    rounds, size = spec.rounds or 0, spec.boards_per_round
    sit_out = size * (pairs % 2)
    return (
        0.7 * abs(rounds * size - sit_out / 4 - boards)
        + 20 * (1 - rounds / _sets(spec.kind, spec.tables, rounds))  # boards a pair never sees
        + 1.2 * min(max(sit_out - 2, 0), 4)
        + (0.8 if spec.tables < 8 else 2) * max(size - 3, 0)  # long rounds mean few opponents
    )


def _room_drawbacks(spec: Spec, movement: Movement) -> float:
    sharing = len({share.tables for share in shared_boards(movement)})
    howell, small_room = spec.kind == "howell", spec.tables < 7
    return (
        8 * ranking_balance(movement) / movement.rounds
        # Two tables with only two boards between them keep each other waiting.
        + min(sharing, 2) * 3 / max(spec.boards_per_round - 1, 1)
        + 3.5 * (movement.copies - 1)
        + 1.5 * (movement.winners == 2) * max(7 - spec.tables, 0)  # two small fields
        + 1.0 * howell * max(spec.tables - 6, 0)  # a large room on the move
        + 1.5 * (small_room and movement.rounds < 2 * spec.tables - 1)  # not everyone meets
    )


def _offer(spec: Spec, movement: Movement) -> Offer:
    empty = next((row for row in movement.seatings if movement.missing in row[2:4]), None)
    side = movement.starting_sides[movement.missing] if movement.missing else None
    title = (
        f"{movement.name}, {counted(movement.rounds, 'round')} of "
        f"{counted(spec.boards_per_round, 'board')}, "
        f"{'two winners' if movement.winners == 2 else 'one winner'}"
    )
    *practical, fairness = describe(movement)
    points = [*practical, *directions(spec), fairness]
    return Offer(spec, side, empty.table if empty else None, movement, title, points)
