"""The Swiss rule: the leader takes the highest side that it has not met, and so on down,
backing up wherever the rest could not then be paired.

Sides are their places in the order here, from 0, and `met[place]` holds those it has played.
"""

from collections.abc import Sequence, Set

Pairing = list[tuple[int, int]]


def pair_off(places: Sequence[int], met: Sequence[Set[int]]) -> Pairing | None:
    """The leader's match first, or None if there must be a rematch. `places` rise."""
    pairing = _without_backing_up(places, met)
    if 2 * len(pairing) == len(places):
        return pairing
    # A field in which each side may still meet half of it can always be paired (Dirac's theorem),
    # so the rule never backs up beyond the last field of that size.
    always_paired = 2 * (1 + max(len(met[place]) for place in places))
    kept = pairing[: max(0, len(places) - always_paired) // 2]
    taken = {place for match in kept for place in match}
    rest = _by_matching([place for place in places if place not in taken], met)
    return None if rest is None else kept + rest


def _without_backing_up(places: Sequence[int], met: Sequence[Set[int]]) -> Pairing:
    """As far as it gets."""
    waiting, pairing = list(places), []
    while waiting:
        leader = waiting.pop(0)
        opponent = next((place for place in waiting if place not in met[leader]), None)
        if opponent is None:
            break
        waiting.remove(opponent)
        pairing.append((leader, opponent))
    return pairing


def _by_matching(places: Sequence[int], met: Sequence[Set[int]]) -> Pairing | None:
    """What backing up would find, in cubic time where that can take for ever.

    Each side's choice of opponent is one digit of a number, with the leader's first. So of the
    matchings that seat everyone, the heaviest is the first that the rule would come to.
    """
    import networkx  # slow to load, and most draws never back up

    count = len(places)
    graph = networkx.Graph()
    for high, side in enumerate(places):
        digit = count ** (count - high)
        graph.add_weighted_edges_from(
            (side, places[low], (count - low) * digit)
            for low in range(high + 1, count)
            if places[low] not in met[side]
        )
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    if 2 * len(matching) < count:
        return None
    return sorted((min(match), max(match)) for match in matching)
