"""Butler: each result in IMPs against the board's datum."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from scoring.bridge import imps
from scoring.bridge.board_scoring import Values, Working
from scoring.bridge.comparison import Comparison
from scoring.bridge.figures import counted, signed_in_working
from scoring.bridge.methods.base import Scoring
from scoring.bridge.rules import MOST_DATUM_DROPS, Datum, Rules


class ButlerScoring(Scoring):
    words = "Butler IMPs"
    has_whole_points = True

    def value(self, among: Comparison, other_groups: Sequence[int], most: int) -> Values:
        datum = imps.butler_datum(among, self.rules)
        points = {score: imps.butler_imps(((1, score),), datum) for score in among.counts}
        return Values(among, points, datum=datum)

    def explain(self, working: Working, among: Comparison, most: int) -> list[str]:
        datum = (
            f"The datum is {self._datum_words(among.size)}, to the nearest 10: "
            f"{signed_in_working(working.datum or 0)} for this pair’s side."
        )
        return [datum] * (not working.is_alone) + super().explain(working, among, most)

    def _datum_words(self, size: int) -> str:
        if self.rules.datum is Datum.MEDIAN:
            return "the middle score" if size % 2 else "midway between the two middle scores"
        dropped = imps.dropped_from_each_end(size, self.rules)
        if not dropped:
            return "the mean score"
        count = f"{dropped} " * (dropped > 1)
        return f"the mean score without the {count}highest and the {count}lowest"

    def explain_score(
        self, score: int, working: Working, others: Comparison
    ) -> tuple[Fraction, str]:
        gap = score - (working.datum or 0)
        points = Fraction(imps.imps(gap))
        where = f"{abs(gap)} {'below' if gap < 0 else 'above'}" if gap else "level with"
        return points, (
            f"The score of {signed_in_working(score)} is {where} it, "
            f"which is {signed_in_working(points)} on the IMP scale"
        )

    def unusual_rules(self) -> Iterator[str]:
        drops, keeps = self.rules.datum_drops, self.rules.datum_keeps
        if self.rules.datum is Datum.MEDIAN:
            yield "the median as datum"
        elif not drops:
            yield "the mean of all scores as datum"
        elif (drops, keeps) != (1, 2):
            left = " even if one is left" * (keeps == 1)
            yield f"{counted(drops, 'score')} dropped from each end of the datum{left}"
        yield from super().unusual_rules()

    def own_variants(self, most: int) -> list[Rules]:
        means = [
            replace(self.rules, datum=Datum.MEAN, datum_drops=drops, datum_keeps=keeps)
            for drops in range(max(min((most - 1) // 2, MOST_DATUM_DROPS), 1) + 1)
            for keeps in (2, 1)
        ]
        return [*means, replace(self.rules, datum=Datum.MEDIAN)]
