"""The individual for each number of players, and the length to recommend."""

from collections.abc import Iterable

from scoring.bridge.facts import MAX_BOARDS
from scoring.bridge.movements.catalogue import (
    MOST_TABLES,
    check_boards_in_play,
    check_round_length,
)
from scoring.bridge.movements.individual.balance import individual_balance
from scoring.bridge.movements.individual.seating import Individual, PlayerSeating
from scoring.bridge.movements.individual.starts import LENGTHS, is_rainbow, moved, stored_start
from scoring.bridge.movements.lengths import length_drawbacks, round_lengths
from scoring.bridge.movements.movement import board_set
from scoring.bridge.refusal import Refusal

INDIVIDUAL = "individual"  # the kind
RAINBOW = "Rainbow individual"
LARGE_RAINBOWS = [
    players
    for players in range(max(LENGTHS) + 1, 4 * MOST_TABLES + 1)
    if is_rainbow(players, players // 4)
]


def whole_lengths(players: int) -> tuple[int, ...]:
    """The rounds in which every table gets every set of boards, the usual number first."""
    if players in LARGE_RAINBOWS:
        return (players // 4,)
    if players not in LENGTHS:
        raise Refusal(
            f"There are individuals for {min(LENGTHS)} to {max(LENGTHS)} players, not {players}. "
            f"A larger room needs one of these numbers: {', '.join(map(str, LARGE_RAINBOWS))}."
        )
    return LENGTHS[players]


def build_individual(
    players: int, rounds: int | None = None, boards_per_round: int = 2
) -> Individual:
    """Any other number of rounds is the start of the next longer whole movement."""
    lengths = whole_lengths(players)
    rounds = lengths[0] if rounds is None else rounds
    if not 1 <= rounds <= max(lengths):
        raise Refusal(
            f"An individual of {players} players has from 1 to {max(lengths)} rounds, not {rounds}."
        )
    check_round_length(boards_per_round)
    whole = min(length for length in lengths if length >= rounds)
    rainbow = is_rainbow(players, whole)
    seatings = tuple(
        PlayerSeating(round_ + 1, table, north, south, east, west, board_set(at, boards_per_round))
        for round_ in range(rounds)
        for table, (north, south, east, west, at) in enumerate(
            _rainbow_round(whole, round_) if rainbow else _ring_round(players, whole, round_), 1
        )
    )
    movement = Individual(RAINBOW if rainbow else "Individual", players, seatings)
    check_boards_in_play(len(movement.boards), boards_per_round)
    return movement


def _ring_round(players: int, rounds: int, round_: int) -> Iterable[tuple[int, ...]]:
    for *seated, first_set in stored_start(players, rounds):
        yield (
            *(moved(each, round_, players, rounds) for each in seated),
            (first_set + round_) % rounds,
        )


def _rainbow_round(tables: int, round_: int) -> Iterable[tuple[int, ...]]:
    """North stay, South go up one table, East up two and West down two. Boards go down one."""
    for at in range(tables):
        starts = (at, at - round_, at - 2 * round_, at + 2 * round_)
        seated = (seat * tables + start % tables + 1 for seat, start in enumerate(starts))
        yield *seated, (at + round_) % tables


def recommend_individual(players: int, boards: int) -> tuple[int, int]:
    """The rounds, and the boards in each, for an evening of about so many boards."""
    return individuals_best_first(players, boards)[0]


def individuals_best_first(
    players: int, boards: int, asked_rounds: int | None = None, boards_per_round: int | None = None
) -> list[tuple[int, int]]:
    costs = {}
    for rounds in [asked_rounds] if asked_rounds else whole_lengths(players):
        sample = build_individual(players, rounds, 1)
        unfairness = 4 * individual_balance(sample) / rounds
        most = MAX_BOARDS // len(sample.boards)
        for length in round_lengths(boards, rounds, most, boards_per_round):
            waiting = (length - 1) / 2 if players % 4 else 0
            costs[rounds, length] = length_drawbacks(boards, rounds, length) + unfairness + waiting
    return sorted(costs, key=costs.__getitem__)
