"""Finds the stored Howell starts: `python -m scoring.bridge.movements.howell_search [--write]`.

Every set of boards is played by the same pattern of pairs, shifted by one, so balance depends on
one traveller alone: on which moving pairs sit North-South, and on the gaps between the numbers of
those who meet. The search takes every such pattern, best first, until one can be timetabled.
Moving pairs count from 0 here, and the stationary ones follow them.
"""

import argparse
import json
from collections.abc import Iterator
from functools import cache
from itertools import combinations

from scoring.bridge.movements.balance import balance
from scoring.bridge.movements.howell import (
    MOST_TABLES,
    STARTS_FILE,
    Start,
    from_start,
    possible_rounds,
)

Traveller = tuple[tuple[int, int], ...]  # North-South and East-West at each table
Gaps = tuple[int, ...]


def search(tables: int, rounds: int) -> Start:
    """The best balanced start among those that share the fewest boards."""
    patterns = sorted(_patterns(tables, rounds))
    # With every table on the same boards any traveller can be played, so this always ends.
    return next(
        _start(traveller, sets, rounds)
        for shares in range(tables)
        for _, north, gaps in patterns
        for traveller in _travellers(north, gaps, rounds)
        if (sets := _first_sets(traveller, rounds, shares))
    )


def _patterns(tables: int, rounds: int) -> Iterator[tuple[int, int, Gaps]]:
    """A cost, a bit for each moving pair that sits North-South, and the gaps.

    The cost is the sum of the squares of the balance sums, less the part that never changes.
    Their mean never changes either, so the least cost is the least sd.
    """
    meetings, everyone = rounds - tables, (1 << rounds) - 1
    # Pairs half the circle apart would meet twice.
    gap_choices = list(combinations(range(1, (rounds + 1) // 2), meetings))
    for north in range(everyone):
        count = north.bit_count()
        if not meetings <= count <= rounds // 2:  # the rest are these with directions reversed
            continue
        shifted = [(north << rounds | north) >> gap & everyone for gap in range(rounds)]
        if north > min(shifted):  # the same pattern on another set of boards
            continue
        alike = [rounds - 2 * (north ^ other).bit_count() for other in shifted]
        surplus = 2 * count - rounds
        cost = (
            sum(each**2 for each in alike[1:])
            + 2 * (tables - count) * (tables + surplus) ** 2  # stationary North-South
            + 2 * (count - meetings) * (tables - surplus) ** 2  # stationary East-West
        )
        for gaps in gap_choices:
            yield cost + 4 * tables * sum(alike[gap] for gap in gaps), north, gaps


def _travellers(north: int, gaps: Gaps, rounds: int, met: Traveller = ()) -> Iterator[Traveller]:
    """Each way to seat one meeting at each gap. Whoever is left plays a stationary pair."""
    free = [at for at in range(rounds) if not any(at in table for table in met)]
    if not gaps:
        rest = (
            (at, stay) if north >> at & 1 else (stay, at) for stay, at in enumerate(free, rounds)
        )
        yield (*met, *rest)
        return
    for ns in free:
        for ew in ((ns + gaps[0]) % rounds, (ns - gaps[0]) % rounds):
            if north >> ns & 1 and ew in free and not north >> ew & 1:
                yield from _travellers(north, gaps[1:], rounds, (*met, (ns, ew)))


def _first_sets(traveller: Traveller, rounds: int, shares: int) -> list[int] | None:
    moving = tuple(tuple(sorted(at for at in table if at < rounds)) for table in traveller)
    return _timetable(moving, rounds, shares)


@cache
def _timetable(moving: tuple[tuple[int, ...], ...], rounds: int, shares: int) -> list[int] | None:
    """A first set for each table, such that every moving pair has one seat."""

    def extend(sets: list[int], seated: set[int], shares_left: int) -> list[int] | None:
        if len(sets) == len(moving):
            return sets
        for first_set in range(rounds if sets else 1):
            left = shares_left - (first_set in sets)
            here = {(at + first_set) % rounds for at in moving[len(sets)]}
            fits = left >= 0 and not here & seated
            if fits and (found := extend([*sets, first_set], seated | here, left)):
                return found
        return None

    return extend([], set(), shares)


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
    parser.add_argument("--write", action="store_true", help="replace the stored starts")
    options = parser.parse_args()
    lines = []
    for tables in range(2, MOST_TABLES + 1):
        for rounds in possible_rounds(tables):
            start = search(tables, rounds)
            sd, sets = balance(from_start(start, rounds, 1)), {row[2] for row in start}
            sharing = ", with sharing" if len(sets) < tables else ""
            print(f"{tables} tables, {rounds} rounds: sd {sd:.4f}{sharing}", flush=True)
            lines.append(f'  "{tables}x{rounds}": {json.dumps(start)}')
    if options.write:
        STARTS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
