"""The scores that one direction is compared with on one board."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from scoring.bridge.figures import Number
from scoring.bridge.rulings import Assigned, Outcomes, Ruling
from scoring.bridge.seats import Side


def outcomes_of(table_score: int | None, ruling: Ruling | None, side: Side) -> Outcomes:
    """A side's weighted scores, signed for that side. An artificial score has none."""
    if ruling is None:
        return () if table_score is None else ((1, side.sign * table_score),)
    award = ruling.award(side)
    if isinstance(award, Assigned):
        return tuple((weight, side.sign * score) for weight, score in award.outcomes)
    return ()


def weighed(by_score: Mapping[int, Number], outcomes: Outcomes) -> Number:
    return sum(weight * by_score[score] for weight, score in outcomes)


@dataclass(slots=True)
class Comparison:
    """How often each score was made. A weighted score adds a fraction to each of its outcomes."""

    size: int = 0
    counts: dict[int, Number] = field(default_factory=dict)  # in rising order of score
    beaten: dict[int, Number] = field(default_factory=dict)

    @classmethod
    def of(cls, results: Iterable[Outcomes]) -> "Comparison":
        size = 0
        counts: dict[int, Number] = defaultdict(int)
        for outcomes in results:
            size += 1
            for weight, score in outcomes:
                counts[score] += weight
        return cls.of_counts(size, counts)

    @classmethod
    def of_counts(cls, size: int, counts: dict[int, Number]) -> "Comparison":
        rising, beaten = {}, {}
        below: Number = 0
        for score in sorted(counts):
            beaten[score] = below
            rising[score] = count = counts[score]
            below += count
        return cls(size, rising, beaten)

    def without(self, outcomes: Outcomes) -> "Comparison":
        """The other tables, as one of them sees it."""
        counts = dict(self.counts)
        for weight, score in outcomes:
            counts[score] -= weight
        return self.of_counts(self.size - 1, {score: n for score, n in counts.items() if n})

    def tied(self, score: int) -> Number:
        return self.counts[score] - 1
