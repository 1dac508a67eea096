"""Finds the stored starts: `python -m scoring.bridge.movements.individual.search [--write]`.

Each try deals the players to tables so that nobody meets a set of boards twice, and then turns
and re-pairs one table at a time while that helps. The best balanced try with no repeated partner
wins. The draws are seeded by the size, so every run finds the same starts.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

from scoring.bridge.movements.individual.starts import (
    LENGTHS,
    STANDARD,
    STARTS_FILE,
    Start,
    is_rainbow,
    moved,
)

TRIES = 1_000
MOST_STEPS = 2_000  # in seating one ring, after which a fresh deal is quicker
# Every way for four players to form North-South and East-West.
ARRANGEMENTS = ((0, 1, 2, 3), (0, 2, 1, 3), (0, 3, 1, 2), (2, 3, 0, 1), (1, 3, 0, 2), (1, 2, 0, 3))


def search(players: int, rounds: int) -> Start:
    """Tables share boards only if no try succeeds without."""
    chance, judge = Random(100 * players + rounds), _Judge(players, rounds)
    for shares in range(players // 4):
        deals = islice(_deals(players, rounds, shares, chance), TRIES)
        (repeats, _), start = min(_improved(deal, judge) for deal in deals)
        if not repeats:
            return start
    raise LookupError(f"No start found for {players} players and {rounds} rounds.")


def _shuffled(items: Iterable[int], chance: Random) -> list[int]:
    """Python promises the same sequence in every version for `random()` alone."""
    return sorted(items, key=lambda _: chance.random())


def _seated_places(players: int, rounds: int) -> list[list[int]]:
    """Of each ring. Sit-outs are spaced round it, so that they are even after any round."""
    rings, idle = players // rounds, players % 4
    if players == rounds and players % 8 == 6:
        # Partners need one of each gap, whose odd sum rules out sit-outs half the ring apart.
        # These are uneven only at half time, and that length has a start of its own.
        return [[place for place in range(rounds) if place not in (0, rounds // 2 - 1)]]
    counts = (len(range(ring, idle, rings)) for ring in range(rings))
    outs = ({nth * rounds // count for nth in range(count)} for count in counts)
    return [[place for place in range(rounds) if place not in out] for out in outs]


def _deals(players: int, rounds: int, shares: int, chance: Random) -> Iterator[Start]:
    """Endless starts in which nobody plays a set twice. Partners may repeat."""
    tables, rings = players // 4, _seated_places(players, rounds)
    stationary = range(len(rings) * rounds + 1, players + 1)
    while True:
        others = _shuffled(range(1, rounds), chance)[: tables - 1 - shares]
        sets = [0] * (1 + shares) + sorted(others)
        homes = _shuffled(range(tables), chance)[: len(stationary)]
        free = [table for table in range(tables) for _ in range(4 - (table in homes))]
        seats = iter(_shuffled(free, chance))
        dealt = [list(islice(seats, len(places))) for places in rings]
        # A ring with no sit-out can be seated only if its sets add up to 0, modulo the rounds.
        if any(len(at) == rounds and sum(sets[table] for table in at) % rounds for at in dealt):
            continue
        seated = list(zip(homes, stationary, strict=True))
        for ring, (places, at) in enumerate(zip(rings, dealt, strict=True)):
            if not (found := _seat_ring(_shuffled(places, chance), at, sets, rounds)):
                break
            seated += [(table, ring * rounds + place + 1) for table, place in found]
        else:
            yield [
                (*(player for home, player in seated if home == table), first_set)
                for table, first_set in enumerate(sets)
            ]


def _seat_ring(
    places: list[int], tables: list[int], sets: list[int], rounds: int
) -> list[tuple[int, int]]:
    """A table for each place, with place less set different for all. Empty if none is found."""
    room, steps = Counter(tables), iter(range(MOST_STEPS))
    seated: list[tuple[int, int]] = []

    def extend(used: int) -> bool:
        if len(seated) == len(places):
            return True
        place = places[len(seated)]
        for table, left in room.most_common():
            gap = 1 << (place - sets[table]) % rounds
            if left and not used & gap and next(steps, None) is not None:
                seated.append((table, place))
                room[table] -= 1
                if extend(used | gap):
                    return True
                room[table] += 1
                seated.pop()
        return False

    extend(0)
    return seated


class _Judge:
    """Repeated partners, and then the sum of the squares of the balance sums, whose mean is fixed.

    All in a ring fare alike, so its first player stands for them.
    """

    def __init__(self, players: int, rounds: int) -> None:
        self.players, self.rounds, self.moving = players, rounds, players - players % rounds
        everyone = range(players + 1)
        self.earlier = [[moved(p, -n, players, rounds) for p in everyone] for n in range(rounds)]

    def __call__(self, start: Start) -> tuple[int, int]:
        rounds, everyone = self.rounds, range(1, self.players + 1)
        firsts = range(1, self.moving, rounds)
        north, east = self._sets_held(start)
        partners: dict[int, list[int]] = {first: [] for first in firsts}
        met = {first: [0] * (self.players + 1) for first in firsts}
        for table in start:
            for seat, player in enumerate(table[:4]):
                if player <= self.moving:
                    then = self.earlier[(player - 1) % rounds]
                    first, partner = then[player], then[table[seat ^ 1]]
                    partners[first].append(partner)
                    met[first][partner] -= len(start)
                    met[first][then[table[seat ^ 2]]] += len(start)
                    met[first][then[table[seat ^ 3]]] += len(start)
        squares = 0
        for first in firsts:
            same, crossed = (
                north[first] << rounds | east[first],
                east[first] << rounds | north[first],
            )
            for other in everyone:
                if other != first:
                    held = north[other] << rounds | east[other]
                    alike = (held & same).bit_count() - (held & crossed).bit_count()
                    # Two moving players are counted from both ends.
                    squares += (alike + met[first][other]) ** 2 * (1 + (other > self.moving))
        return sum(len(each) - len(set(each)) for each in partners.values()), squares

    def _sets_held(self, start: Start) -> list[list[int]]:
        """For each side and player, a bit for each set that they play that way."""
        rounds, every_set = self.rounds, (1 << self.rounds) - 1
        sides = [[0] * (self.players + 1), [0] * (self.players + 1)]
        for table in start:
            for seat, player in enumerate(table[:4]):
                place = (player - 1) % rounds
                if player > self.moving:
                    sides[seat // 2][player] = every_set
                else:
                    sides[seat // 2][player - place] |= 1 << (table[4] - place) % rounds
        for held in sides:
            for first in range(1, self.moving, rounds):
                twice = held[first] << rounds | held[first]
                held[first : first + rounds] = [
                    twice >> rounds - place & every_set for place in range(rounds)
                ]
        return sides


def _improved(start: Start, judge: _Judge) -> tuple[tuple[int, int], Start]:
    best, table, settled = (judge(start), start), 0, 0
    while settled < len(start):
        cost, start = best
        row = start[table]
        rows = ((*(row[seat] for seat in order), row[4]) for order in ARRANGEMENTS[1:])
        others = ([*start[:table], each, *start[table + 1 :]] for each in rows)
        rival = min((judge(other), other) for other in others)
        best, settled = (rival, 1) if rival[0] < cost else (best, settled + 1)
        table = (table + 1) % len(start)
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description="Search for well balanced individual starts.")
    parser.add_argument("--write", action="store_true", help="replace the stored starts")
    options = parser.parse_args()
    lines = []
    for players, lengths in LENGTHS.items():
        for rounds in sorted(lengths):
            if (players, rounds) not in STANDARD and not is_rainbow(players, rounds):
                lines.append(f'  "{players}x{rounds}": {json.dumps(search(players, rounds))}')
                print(lines[-1], flush=True)
    if options.write:
        STARTS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
