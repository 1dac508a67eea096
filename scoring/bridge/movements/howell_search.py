"""Finds the stored Howell starts: `python -m scoring.bridge.movements.howell_search [--write]`.

Every set of boards is played by the same pattern of pairs, shifted by one, so balance depends on
one traveller alone. The search anneals that traveller, then looks for a timetable that plays it.
Moving pairs count from 0 here, and the stationary ones follow them.
"""

import argparse
import json
import math
import random
from collections.abc import Iterator

from scoring.bridge.movements.balance import balance
from scoring.bridge.movements.howell import (
    MOST_TABLES,
    STARTS_FILE,
    Start,
    from_start,
    possible_rounds,
)

Traveller = tuple[tuple[int, int], ...]  # North-South and East-West at each table

STEPS = 2_000
RUNS = 20


def search(tables: int, rounds: int, seed: int = 1, runs: int = RUNS) -> Start:
    """The best balanced start found among those that share the fewest boards."""
    chance = random.Random(f"{seed}/{tables}/{rounds}")
    found: dict[Traveller, int] = {}
    for _ in range(runs):
        found.update(_anneal(tables, rounds, chance))
    best_first = sorted(found, key=found.__getitem__)
    # With every table on the same boards any traveller can be played, so this always ends.
    return next(
        _start(traveller, sets, rounds)
        for shares in range(tables)
        for traveller in best_first
        if (sets := _timetable(traveller, rounds, shares, [], 0))
    )


def _anneal(tables: int, rounds: int, chance: random.Random) -> Iterator[tuple[Traveller, int]]:
    """Each traveller passed on the way in which no two pairs meet twice, with its cost."""
    seats = list(range(2 * tables))  # North-South of the first table, its East-West, and so on
    cost = math.inf
    for step in range(STEPS):
        trial = seats.copy()
        for _ in range(1 + (chance.random() < 0.3)):
            one, other = (int(chance.random() * len(seats)) for _ in range(2))
            trial[one], trial[other] = trial[other], trial[one]
        traveller = tuple(zip(trial[::2], trial[1::2], strict=True))
        squares, faults = _cost(traveller, rounds)
        if not faults:
            yield traveller, squares
        trial_cost = squares + faults * rounds * tables * 4
        heat = rounds * tables * 2 * 0.15 ** (step / STEPS)
        if trial_cost <= cost - heat * math.log(1 - chance.random()):
            seats, cost = trial, trial_cost


def _cost(traveller: Traveller, rounds: int) -> tuple[int, int]:
    """Twice the sum of the squares of the balance sums, and the meetings that cannot be allowed.

    The mean of the sums is the same for every traveller, so the least squares give the least sd.
    """
    tables = len(traveller)
    north = faults = 0
    gaps = set()  # between the numbers of moving pairs that meet
    stationary = []  # +1 for North-South, -1 for East-West
    for ns, ew in traveller:
        if ns < rounds:
            north |= 1 << ns
        else:
            stationary.append(1)
        if ew >= rounds:
            stationary.append(-1)
            faults += 3 * (ns >= rounds)
        elif ns < rounds:
            gap = (ns - ew) % rounds
            faults += gap in gaps or 2 * gap == rounds
            gaps.update((gap, rounds - gap))
    twice_round, everyone = north | north << rounds, (1 << rounds) - 1
    squares = 0
    for gap in range(1, rounds):
        opposite = ((twice_round >> gap ^ north) & everyone).bit_count()
        squares += rounds * (rounds - 2 * opposite + tables * (gap in gaps)) ** 2
    surplus = 2 * north.bit_count() - rounds
    squares += sum(2 * rounds * (side * surplus + tables) ** 2 for side in stationary)
    return squares + len(stationary) * (len(stationary) - 1) * rounds**2, faults


def _timetable(
    traveller: Traveller, rounds: int, shares: int, sets: list[int], seated: int
) -> list[int] | None:
    """A first set for each table that seats every moving pair once. `seated` has a bit a pair."""
    if len(sets) == len(traveller):
        return sets
    for first_set in range(rounds if sets else 1):
        shares_left = shares - (first_set in sets)
        if shares_left < 0:
            continue
        here = sum(1 << (at + first_set) % rounds for at in traveller[len(sets)] if at < rounds)
        if not here & seated and (
            found := _timetable(traveller, rounds, shares_left, [*sets, first_set], seated | here)
        ):
            return found
    return None


def _start(traveller: Traveller, sets: list[int], rounds: int) -> Start:
    """The highest pair sits North-South at table 1 against pair 1, and the sets follow in order."""
    anchor = max(range(len(sets)), key=lambda table: max(traveller[table]))
    way = 1 if traveller[anchor][0] >= rounds else -1
    rows = []
    for seats, first_set in zip(traveller, sets, strict=True):
        shift = first_set - sets[anchor]
        ns, ew = (
            at + 1 if at >= rounds else (at - min(traveller[anchor]) + shift) % rounds + 1
            for at in seats[::way]
        )
        rows.append((ns, ew, shift % rounds))
    return sorted(rows, key=lambda row: (row[2], -max(row[:2])))


def main() -> None:
    parser = argparse.ArgumentParser(description="Search for well balanced Howell starts.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=int, default=RUNS, help="for each size")
    parser.add_argument("--write", action="store_true", help="replace the stored starts")
    options = parser.parse_args()
    lines = []
    for tables in range(2, MOST_TABLES + 1):
        for rounds in possible_rounds(tables):
            start = search(tables, rounds, options.seed, max(options.runs, 1))
            sd, sets = balance(from_start(start, rounds, 1)), {row[2] for row in start}
            sharing = ", with sharing" if len(sets) < tables else ""
            print(f"{tables} tables, {rounds} rounds: sd {sd:.4f}{sharing}", flush=True)
            lines.append(f'  "{tables}x{rounds}": {json.dumps(start)}')
    if options.write:
        STARTS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
