"""Howells: with R rounds, pairs 1 to R each follow the pair below them, and the rest stay."""

import json
from functools import cache
from pathlib import Path

from scoring.bridge.facts import PairKey
from scoring.bridge.movements.movement import Movement, Seating, board_set, pair

MOST_TABLES = 9
STARTS_FILE = Path(__file__).with_name("howell_starts.json")

# The first round, table by table: North-South, East-West, and the set of boards counting from 0.
Start = list[tuple[int, int, int]]


def possible_rounds(tables: int) -> range:
    """With fewer rounds, every table would have a stationary pair, and that is a Mitchell."""
    return range(tables + 1, 2 * tables)


def howell(tables: int, rounds: int, boards_per_round: int) -> Movement:
    return from_start(_stored_starts()[f"{tables}x{rounds}"], rounds, boards_per_round)


def from_start(start: Start, rounds: int, boards_per_round: int) -> Movement:
    def moved(number: int, round_: int) -> PairKey:
        return pair(number if number > rounds else (number - 1 + round_) % rounds + 1)

    seatings = tuple(
        Seating(
            round=round_ + 1,
            table=table,
            ns=moved(ns, round_),
            ew=moved(ew, round_),
            boards=board_set((first_set + round_) % rounds, boards_per_round),
        )
        for round_ in range(rounds)
        for table, (ns, ew, first_set) in enumerate(start, 1)
    )
    full = rounds == 2 * len(start) - 1
    return Movement("Howell" if full else "Three-quarter Howell", seatings, winners=1)


@cache
def _stored_starts() -> dict[str, Start]:
    stored = json.loads(STARTS_FILE.read_text(encoding="utf-8"))
    return {size: [tuple(table) for table in start] for size, start in stored.items()}
