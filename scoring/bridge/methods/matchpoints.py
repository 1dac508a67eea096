"""Matchpoints: each result by how many others it beats, and a pair by its percentage."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product

from scoring.bridge.board_scoring import Values, Working, following_form
from scoring.bridge.comparison import Comparison
from scoring.bridge.facts import PairPenalty, SessionFacts
from scoring.bridge.figures import Number, counted, short
from scoring.bridge.figures import in_working as _n
from scoring.bridge.figures import signed_in_working as _signed
from scoring.bridge.matchpoints import (
    factored,
    is_small_group,
    raw_by_score,
    small_group_percent,
    top_for,
)
from scoring.bridge.methods.base import EITHER, Scoring
from scoring.bridge.rules import PRESET_NAMES, PRESETS, BoardRounding, Factoring, Percentages, Rules
from scoring.bridge.rulings import AVERAGE_PLUS
from scoring.bridge.weights import weight_text


class MatchpointsScoring(Scoring):
    words = heading = "Matchpoints"
    unit, short_heading = "matchpoints", "MPs"
    score_heading, figure_heading = "Score", "Percentage"
    totals_name, mean_suffix, about_averages = "percentages", "", ""
    par, has_percentages = 50, True
    penalty_field = "percent_of_top"

    def value(self, among: Comparison, other_groups: Sequence[int], most: int) -> Values:
        size, rules, raw = among.size, self.rules, raw_by_score(among)
        small = other_groups and is_small_group(size, other_groups, rules.small_groups)
        if (small or size != most) and rules.factoring is Factoring.NONE:
            most = size + sum(other_groups) if small else size
        top, factoring = top_for(most, rules), rules.factoring
        if small:
            percent = {score: small_group_percent(each, size) for score, each in raw.items()}
            points = {score: Fraction(each * top, 100) for score, each in percent.items()}
            return Values(among, points, top, None, raw, percent)
        points = {score: factored(each, size, most, factoring) for score, each in raw.items()}
        if rules.points_per_win == 1:
            points = {score: worth / 2 for score, worth in points.items()}
        return Values(among, points, top, None, raw)

    def score_artificial(self, awarded: int, own: Fraction | None, real: int, most: int) -> Working:
        percent = following_form(awarded, awarded, own)
        top = top_for(real if self.rules.factoring is Factoring.NONE else most, self.rules)
        return Working(Fraction(percent * top, 100), top, percent=percent)

    def figure(self, boards: int, points: Fraction, maximum: int) -> Fraction | None:
        return points * 100 / maximum if maximum else None

    def penalty(self, fine: PairPenalty, top: int) -> Fraction:
        return fine.percent_of_top * top / 100

    def explain(self, working: Working, among: Comparison, most: int) -> list[str]:
        rules = self.rules
        assert working.raw is not None
        assert working.top is not None
        unit, size = Fraction(rules.points_per_win, 2), among.size
        raw, own_top = working.raw * unit, 2 * (size - 1) * unit
        if size == 1:
            sentences = ["This is the only result, so there is nobody to beat, and the count is 0."]
        elif len(working.outcomes) > 1:
            # Its own outcomes cancel each other, so each is set against the other tables alone.
            others = among.without(working.outcomes).counts.items()
            each = [
                (weight, score, unit * sum(n * ((score > s) + (score >= s)) for s, n in others))
                for weight, score in working.outcomes
            ]
            *first, last = (f"{_signed(score)} is worth {_n(points)}" for _, score, points in each)
            worth = f"{', '.join(first)} and {last}"
            terms = " + ".join(
                f"{weight_text(weight)} × {_n(points)}" for weight, _, points in each
            )
            sentences = [f"Against the others {worth}: {terms} = {_n(raw)} out of {_n(own_top)}."]
        else:
            score = working.outcomes[0][1]
            beaten, tied = among.beaten[score], among.tied(score)
            terms = (
                f"{_n(beaten)} × 2 + {_n(tied)}" if unit == 1 else f"{_n(beaten)} + {_n(tied)} × ½"
            )
            sentences = [
                f"This pair beat {counted(beaten, 'pair')} and tied with {_n(tied)}: "
                f"{terms} = {_n(raw)} out of {_n(own_top)}."
            ]

        exact = raw
        if working.percent is not None:
            exact = Fraction(working.percent * working.top, 100)
            sentences.append(
                f"A group of {size} is too small to compare fairly, so that place earns a "
                f"fixed award: {_n(working.percent)}% of {working.top} = {_n(exact)}."
            )
        elif size != most and rules.factoring is not Factoring.NONE:
            exact = factored(working.raw, size, most, rules.factoring) * unit
            sentences.append(
                f"It was among {counted(size, 'result')} where a full board has {most}, so "
                f"{_factoring(raw, size, most, unit, rules.factoring)} "
                f"= {_n(exact)} out of {working.top}."
            )
        return sentences + self._rounding(exact, working)

    def about_the_top(self, working: Working, size: int, most: int) -> str:
        """Factoring, or a fixed award, can put the full top out of anybody's reach."""
        if not working.top:
            return ""
        share = short(working.points * 100 / working.top, 1)
        top = f"A full top is {working.top}, and {_n(working.points)} is {share}% of that."
        if size == 1:
            return top
        raw, rules = 2 * (size - 1), self.rules
        if working.percent is None:
            best = factored(raw, size, most, rules.factoring) * rules.points_per_win / 2
        else:
            best = Fraction(small_group_percent(raw, size) * working.top, 100)
        best = rules.round_boards.apply(best)
        earns = "2 and each tie 1" if rules.points_per_win == 2 else "1 and each tie a half"
        others = "the other pair" if size == 2 else f"all {size - 1} other pairs"
        return (
            f"Each pair beaten earns {earns}. Beating {others} in the comparison "
            f"comes to {_n(best)}. {top}"
        )

    def explain_artificial(
        self, given: str, awarded: int, working: Working, most: int
    ) -> list[str]:
        percent, top = working.percent or 0, working.top or 0
        exact = Fraction(percent * top, 100)
        sum_ = f"{_n(percent)}% of {top} = {_n(exact)}"
        sentences = [f"{given}: {sum_}."]
        if percent != awarded:
            sentences = [
                f"{given}.",
                f"That {'rises' if awarded == AVERAGE_PLUS else 'falls'} from {awarded}% to its "
                f"own percentage on the boards where it has a real result: {sum_}.",
            ]
        return sentences + self._rounding(exact, working)

    def _rounding(self, exact: Number, working: Working) -> list[str]:
        rounding = f"Each board is rounded to {self.rules.round_boards}: {_n(working.points)}."
        return [rounding] * (exact != working.points)

    def sign(self, points: Number) -> str:
        return ""

    def show_figure(self, figure: Number) -> str:
        return f"{short(figure, 1)}%"

    def show_score(self, total: str, percent: Fraction | None) -> str:
        return "–" if percent is None else f"{self.rules.show_percent(percent)}%"

    def axis(self, figures: Iterable[Fraction]) -> dict[int, str]:
        return {level: f"{level}%" for level in range(0, 101, 25)}

    @property
    def rules_in_short(self) -> str:
        if self.rules.preset:
            return f"under the {PRESET_NAMES[self.rules.preset]} rules"
        standard = Rules().words.partition(": ")[2].split(", ")
        own = [
            part for part in self.rules_words.partition(": ")[2].split(", ") if part not in standard
        ]
        return f"with {' and '.join(own)}" if own else "under the club's own rules"

    @property
    def rules_words(self) -> str:
        rules = self.rules
        parts = [
            f"{rules.points_per_win} for a win",
            rules.factoring.words,
            rules.round_boards.words,
        ]
        if rules.fixed_averages:
            parts.append("averages fixed at 60% and 40%")
        if rules.percentages is Percentages.CUT_OFF:
            parts.append("percentages cut off at 0.01")
        if rules.percentages is Percentages.FROM_ROUNDED_TOTAL:
            parts.append("totals rounded to 0.01")
        name = PRESET_NAMES.get(rules.preset or "", "the club's own")
        return f"Matchpoints, {name} rules: {', '.join(parts)}"

    def line_variants(self, facts: SessionFacts) -> list[Rules]:
        return [
            replace(self.rules, factoring=factoring, fixed_averages=fixed)
            for factoring, fixed in product(Factoring, EITHER)
        ]

    def total_variants(self, facts: SessionFacts) -> list[Rules]:
        start = self.rules
        ruled = any(line.ruling for line in facts.lines)
        is_short = any(len(lines) < field.most_results for field, _, lines in facts.comparisons())
        uneven = ruled or is_short or any(line.foul_group for line in facts.lines)
        varied = [
            replace(
                base, factoring=factoring, round_boards=rounding, fixed_averages=fix, percentages=p
            )
            for base in (start, start.with_preset("standard"))
            for factoring, rounding, fix, p in product(
                Factoring if uneven else [base.factoring],
                BoardRounding if uneven else [base.round_boards],
                EITHER if ruled else [base.fixed_averages],
                (base.percentages, Percentages.CUT_OFF),
            )
        ]
        return [*varied, *map(start.with_preset, PRESETS)]


def _factoring(raw: Number, size: int, most: int, tie: Fraction, factoring: Factoring) -> str:
    if factoring is Factoring.NEUBERG:
        sum_ = f"({_n(raw)} + {_n(tie)}) × {most} ÷ {size} − {_n(tie)}"
        return f"Neuberg’s formula adjusts it to the full top: {sum_}"
    if factoring is Factoring.TIES:
        return f"each missing result counts as a tie: {_n(raw)} + {_n((most - size) * tie)}"
    if size == 1:
        return f"it gets half the top: {_n(2 * (most - 1) * tie)} ÷ 2"
    return f"it is scaled to the full top: {_n(raw)} × {most - 1} ÷ {size - 1}"
