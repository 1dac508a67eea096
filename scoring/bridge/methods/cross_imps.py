"""Cross-IMPs: each result against every other on the board."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from scoring.bridge import imps
from scoring.bridge.board_scoring import Values, Working
from scoring.bridge.comparison import Comparison
from scoring.bridge.figures import counted, in_working, signed_in_working, with_unit
from scoring.bridge.methods.base import Scoring
from scoring.bridge.rules import CrossImps, Rules


class CrossImpsScoring(Scoring):
    words = "Cross-IMPs"

    def value(self, among: Comparison, other_groups: Sequence[int], most: int) -> Values:
        points = {
            score: imps.cross_imps(((1, score),), among, self.rules) for score in among.counts
        }
        return Values(among, points)

    def average_multiple(self, most: int) -> int:
        """Summed cross-IMPs count every comparison in full, so an average must too."""
        return max(most - 1, 1) if self.rules.cross_imps is CrossImps.SUM else 1

    def explain_score(
        self, score: int, working: Working, others: Comparison
    ) -> tuple[Fraction, str]:
        swings = [(count, imps.imps(score - other)) for other, count in others.counts.items()]
        terms = ", ".join(
            signed_in_working(swing) + f" × {in_working(count)}" * (count != 1)
            for count, swing in swings
        )
        total = sum(count * swing for count, swing in swings)
        divisor = imps.cross_divisor(others.size + 1, self.rules)
        points = Fraction(total, divisor)
        division = f"{signed_in_working(total)} ÷ {divisor} = {signed_in_working(points)}"
        ending = {
            CrossImps.COMPARISONS: f"That is {division}",
            CrossImps.SCORES: f"Over the board’s {counted(divisor, 'score')}, that is {division}",
            CrossImps.SUM: f"They add up to {signed_in_working(total)}",
        }[self.rules.cross_imps]
        scored = with_unit(terms, "IMPs") if others.size == 1 else f"{terms} IMPs"
        return (
            points,
            f"Against the other results, {signed_in_working(score)} scores {scored}. {ending}",
        )

    def unusual_rules(self) -> Iterator[str]:
        if self.rules.cross_imps is CrossImps.SCORES:
            yield "divided by the number of scores"
        elif self.rules.cross_imps is CrossImps.SUM:
            yield "summed and not divided"
        yield from super().unusual_rules()

    def own_variants(self, most: int) -> list[Rules]:
        return [replace(self.rules, cross_imps=divisor) for divisor in CrossImps]
