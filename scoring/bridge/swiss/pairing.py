"""The Swiss rule: the leader takes the highest side that it has not met, and so on down,
backing up wherever the rest could not then be paired.

Sides are their places in the order here, from 0, and `met[place]` holds those it has played.
"""

from collections.abc import Callable, Sequence, Set
from itertools import combinations

Pairing = list[tuple[int, int]]


def can_pair(places: Sequence[int], met: Sequence[Set[int]]) -> bool:
    """Whether there is any pairing without a rematch, which is much the quicker question."""
    _, rest = _settled(places, met)
    return 2 * len(_heaviest(rest, met, lambda high, low: 1)) == len(rest)


def pair_off(places: Sequence[int], met: Sequence[Set[int]]) -> Pairing:
    """The leader's match first. `places` rise, and `can_pair` holds for them.

    Backing up can take for ever, so a matching stands in for it. Each side's choice of opponent is
    one digit of a number, the leader's first: the heaviest is the first that the rule would reach.
    """
    settled, rest = _settled(places, met)
    base = len(rest)
    return settled + _heaviest(rest, met, lambda high, low: (base - low) * base ** (base - high))


def lowest_to_spare(choices: Set[int], met: Sequence[Set[int]]) -> int | None:
    """Of `choices`, in an odd field, the lowest side without which the rest can be paired."""
    field, phantom = range(len(met)), len(met)
    if can_pair([place for place in field if place != max(choices)], met):
        return max(choices)
    # One matching tries them all: only they may meet a phantom, who prefers the lowest.
    barred = [met[place] if place in choices else {*met[place], phantom} for place in field]
    pairing = _heaviest([*field, phantom], barred, lambda high, low: 1 + high * (low == phantom))
    if 2 * len(pairing) < len(met):
        return None
    return next(high for high, low in pairing if low == phantom)


def _settled(places: Sequence[int], met: Sequence[Set[int]]) -> tuple[Pairing, list[int]]:
    """The matches that no backing up will undo, and the sides that they leave."""
    waiting = list(places)
    pairing: Pairing = []
    while waiting:
        opponent = next((place for place in waiting[1:] if place not in met[waiting[0]]), None)
        if opponent is None:
            # A field in which each side may still meet half of it can always be paired (Dirac's
            # theorem), so the rule never backs up beyond the last field of that size.
            always_paired = 2 * (1 + max(len(met[place]) for place in places))
            while pairing and len(waiting) < always_paired:
                waiting += pairing.pop()
            break
        waiting.remove(opponent)
        pairing.append((waiting.pop(0), opponent))
    return pairing, sorted(waiting)


def _heaviest(
    places: Sequence[int], met: Sequence[Set[int]], weight: Callable[[int, int], int]
) -> Pairing:
    """Of the matchings that seat the most. `weight` is given two positions in `places`."""
    if not places:
        return []
    import networkx  # slow to load, and most draws never back up

    graph = networkx.Graph()
    graph.add_weighted_edges_from(
        (one, other, weight(high, low))
        for (high, one), (low, other) in combinations(enumerate(places), 2)
        if other not in met[one]
    )
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    return sorted((min(match), max(match)) for match in matching)
