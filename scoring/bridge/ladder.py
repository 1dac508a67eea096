"""From each entrant's session scores to a ladder's figures and places."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from typing import Generic, TypeVar

from scoring.bridge.figures import show_place

Entrant = TypeVar("Entrant", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Rung(Generic[Entrant]):
    entrant: Entrant
    average: Fraction
    counting: frozenset[int]  # positions among the entrant's scores
    place: int | None  # None for one who is short of a minimum
    tied: bool
    total: Fraction | None = None  # where that is what ranks
    allowed: int = 0  # its scores within the limit for one partner
    partners: int = 0

    @property
    def figure(self) -> Fraction:
        return self.average if self.total is None else self.total

    @property
    def place_words(self) -> str:
        return show_place(self.place, self.tied)


@dataclass(frozen=True, slots=True)
class PartnerRules:
    fewest: int = 0  # different partners, to be placed
    most_scores: int | None = None  # that may count with any one of them


NO_PARTNER_RULES = PartnerRules()
Partners = Sequence[Hashable | None]  # one for each score, or None where there was no one partner


def points_for(place: int, sharing: int, scale: Sequence[Fraction]) -> Fraction:
    """Those who tie share the points of the places that they fill."""
    return sum(scale[place - 1 : place - 1 + sharing], Fraction(0)) / sharing


def mean(scores: Sequence[Fraction]) -> Fraction:
    return sum(scores, Fraction(0)) / len(scores)


def best_of(scores: Sequence[Fraction], best: int | None) -> frozenset[int]:
    """The positions of those that count. Of equal scores, the earlier does."""
    if best is None:
        return frozenset(range(len(scores)))
    return frozenset(_best_first(scores)[:best])


def _best_first(scores: Sequence[Fraction]) -> list[int]:
    # Floats compare far faster, and leave only their own ties to the fractions.
    return sorted(range(len(scores)), key=lambda at: (float(scores[at]), scores[at]), reverse=True)


def over_the_limit(scores: Sequence[Fraction], partners: Partners, most: int | None) -> set[int]:
    """The positions of all but the best `most` with each partner."""
    over: set[int] = set()
    if most:
        seen: Counter[Hashable] = Counter()
        for at in _best_first(scores):
            seen[partners[at]] += 1
            if partners[at] is not None and seen[partners[at]] > most:
                over.add(at)
    return over


def counting_of(scores: Sequence[Fraction], best: int | None, over: set[int]) -> frozenset[int]:
    if not over:
        return best_of(scores, best)
    return frozenset([at for at in _best_first(scores) if at not in over][:best])


def climb(
    scores: Mapping[Entrant, Sequence[Fraction]],
    best: int | None,
    fewest: int,
    *,
    adds_up: bool = False,
    partners: Mapping[Entrant, Partners] | None = None,
    rules: PartnerRules = NO_PARTNER_RULES,
) -> list[Rung[Entrant]]:
    """Best first, then those short of scores or partners. Tied entrants keep the order given."""
    rows = []
    for entrant, own in scores.items():
        with_whom = partners[entrant] if partners else ()
        over = over_the_limit(own, with_whom, rules.most_scores)
        counting = counting_of(own, best, over)
        average = mean([own[position] for position in counting])
        total = average * len(counting) if adds_up else None
        allowed, different = len(own) - len(over), len(set(with_whom) - {None})
        rung = Rung(entrant, average, counting, None, False, total, allowed, different)
        rows.append((allowed >= fewest and different >= rules.fewest, rung.figure, rung))
    rows.sort(key=lambda row: row[:2], reverse=True)
    rungs: list[Rung[Entrant]] = []
    for (qualified, _), group in groupby(rows, key=lambda row: row[:2]):
        level = [rung for *_, rung in group]
        place, tied = len(rungs) + 1, len(level) > 1
        rungs += [replace(each, place=place, tied=tied) for each in level] if qualified else level
    return rungs
