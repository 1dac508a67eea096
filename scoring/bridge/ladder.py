"""From each entrant's session percentages to a ladder's averages and places."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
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
    place: int | None  # None for one who is short of the minimum
    tied: bool

    @property
    def place_words(self) -> str:
        return show_place(self.place, self.tied)


def mean(scores: Sequence[Fraction]) -> Fraction:
    return sum(scores, Fraction(0)) / len(scores)


def best_of(scores: Sequence[Fraction], best: int | None) -> frozenset[int]:
    """The positions of those that count. Of equal scores, the earlier does."""
    if best is None:
        return frozenset(range(len(scores)))
    # Floats compare far faster, and leave only their own ties to the fractions.
    order = sorted(range(len(scores)), key=lambda at: (float(scores[at]), scores[at]), reverse=True)
    return frozenset(order[:best])


def climb(
    scores: Mapping[Entrant, Sequence[Fraction]], best: int | None, fewest: int
) -> list[Rung[Entrant]]:
    """Best first, then those short of `fewest` scores. Tied entrants keep the order given."""
    rows = []
    for entrant, own in scores.items():
        counting = best_of(own, best)
        average = mean([own[position] for position in counting])
        rows.append((len(own) >= fewest, average, entrant, counting))
    rows.sort(key=lambda row: row[:2], reverse=True)
    rungs: list[Rung[Entrant]] = []
    for (qualified, average), group in groupby(rows, key=lambda row: row[:2]):
        level = list(group)
        place = len(rungs) + 1 if qualified else None
        tied = qualified and len(level) > 1
        rungs += [Rung(entrant, average, kept, place, tied) for _, _, entrant, kept in level]
    return rungs
