"""The scores that one direction is compared with on one board."""

from collections import defaultdict
from collections.abc import Iterable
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


@dataclass
class Comparison:
    """How often each score was made. A weighted score adds a fraction to each of its outcomes."""

    size: int = 0
    counts: dict[int, Number] = field(default_factory=dict)  # in rising order of score
    beaten: dict[int, Number] = field(default_factory=dict)

    @classmethod
    def of(cls, results: Iterable[Outcomes]) -> "Comparison":
        comparison = cls()
        counts: dict[int, Number] = defaultdict(int)
        for outcomes in results:
            comparison.size += 1
            for weight, score in outcomes:
                counts[score] += weight
        below: Number = 0
        for score in sorted(counts):
            comparison.counts[score] = counts[score]
            comparison.beaten[score] = below
            below += counts[score]
        return comparison

    def tied(self, score: int) -> Number:
        return self.counts[score] - 1
