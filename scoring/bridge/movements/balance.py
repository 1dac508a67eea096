"""Balance: how evenly each pair's score depends on each other pair's. 0 is perfect."""

import math
from collections import Counter, defaultdict
from itertools import combinations
from statistics import mode

from scoring.bridge.facts import PairKey
from scoring.bridge.movements.movement import Movement


def balance(movement: Movement) -> float:
    """The standard deviation of the competition between every two pairs, as one field."""
    return _deviation(movement, list(_competition(movement).values()))


def ranking_balance(movement: Movement) -> float:
    """Counts only pairs who are ranked together: with two winners, those of one direction."""
    if movement.winners == 1:
        return balance(movement)
    sides = movement.starting_sides
    sums = _competition(movement)
    return _deviation(movement, [sums[a, b] for a, b in sums if sides[a] is sides[b]])


def fairness(movement: Movement) -> int:
    """Out of 100: how evenly each pair competes with those that it is ranked against.

    It is mean² / (mean² + sd²) of the sums behind the balance, so that it does not grow with the
    size of the movement. Of two lists, the worse counts. Only perfect balance makes 100.
    """
    sums = _competition(movement)
    if movement.winners == 1:
        return _evenness(list(sums.values()))
    sides = movement.starting_sides
    lists = defaultdict(list)
    for (a, b), competition in sums.items():
        if sides[a] is sides[b]:
            lists[sides[a]].append(competition)
    return min(map(_evenness, lists.values()), default=0)


def _evenness(sums: list[int]) -> int:
    squares = sum(each * each for each in sums)
    return 100 * sum(sums) ** 2 // (len(sums) * squares) if squares else 0


def best_arrow_switch(movement: Movement, at_least: int = 0) -> int:
    """How many last rounds to switch for the best balance. A tie goes to the fewest."""
    # About an eighth of the rounds is best, so there is no need to look far past a quarter.
    most = min(movement.rounds // 2, movement.rounds // 4 + 1)
    choices = range(at_least, max(at_least, most) + 1)
    return min(choices, key=lambda rounds: round(balance(movement.arrow_switched(rounds)), 9))


def _competition(movement: Movement) -> dict[tuple[PairKey, PairKey], int]:
    """For each board: +1 the same way, -1 opposite ways, and its other plays if the two met.

    Boards are counted singly, because a club's own movement need not keep them in sets.
    """
    played = movement.played
    plays: Counter[int] = Counter()
    sets = Counter(row.boards for row in played)
    for boards, times in sets.items():
        for board in boards:
            plays[board] += times
    bit = {board: 1 << place for place, board in enumerate(plays)}
    bits = {boards: sum({bit[board] for board in boards}) for boards in sets}
    set_plays = {boards: sum(plays[board] for board in boards) for boards in sets}
    # Pairs go by their place in this list, which is quicker to look up than a key.
    keys = list(dict.fromkeys(key for row in played for key in (row.ns, row.ew)))
    place = {key: number for number, key in enumerate(keys)}
    held, held_north = [0] * len(keys), [0] * len(keys)
    met = [[0] * len(keys) for _ in keys]
    for row in played:
        ns, ew = place[row.ns], place[row.ew]
        held[ns] |= bits[row.boards]
        held[ew] |= bits[row.boards]
        held_north[ns] |= bits[row.boards]
        met[min(ns, ew)][max(ns, ew)] += set_plays[row.boards]
    sums = {}
    for a, b in combinations(range(len(keys)), 2):
        both = held[a] & held[b]
        opposite = both & (held_north[a] ^ held_north[b])
        sums[keys[a], keys[b]] = both.bit_count() - 2 * opposite.bit_count() + met[a][b]
    return sums


def _deviation(movement: Movement, sums: list[int]) -> float:
    """In sets of boards, taking the usual length of a round as one set."""
    if not sums:
        return 0.0
    set_size = mode(len(row.boards) for row in movement.played) or 1
    spread = len(sums) * sum(each * each for each in sums) - sum(sums) ** 2
    return math.sqrt(spread) / len(sums) / set_size
