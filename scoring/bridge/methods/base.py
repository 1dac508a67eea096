"""What a scoring method knows. By default its points run either side of zero, as IMPs do."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import ceil

from scoring.bridge.board_scoring import Values, Working, following_form
from scoring.bridge.comparison import Comparison
from scoring.bridge.facts import PairPenalty, SessionFacts
from scoring.bridge.figures import Number, short, signed_in_working, with_unit
from scoring.bridge.imps import AVERAGE_PLUS_IMPS, artificial_imps
from scoring.bridge.rules import BoardRounding, Percentages, Rules
from scoring.bridge.rulings import AVERAGE_PLUS
from scoring.bridge.weights import weight_text

EITHER = (False, True)


class Scoring(ABC):
    """One method, under one session's rules. `most` is the number of results on a full board."""

    words: str
    unit = heading = short_heading = "IMPs"  # of points: in a sentence, and over a column
    score_heading = figure_heading = "IMPs"  # of a pair's result, and of its `figure` on a board
    totals_name, mean_suffix = "IMP totals", " a board"
    par = 0  # the `figure` of an average pair
    has_percentages = False  # which tops, handicaps and ladders need
    has_whole_points = False  # unless there is a ruling
    penalty_field = "imps"  # which of a penalty's sizes applies

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        signed = not self.has_percentages
        self.per_board = signed and rules.imps_per_board
        # A signed total is shown only as factored, so a penalty comes off that figure.
        self.penalty_is_last = signed and not rules.factor_imp_penalties
        self.averages_are_fixed = rules.fixed_averages or (signed and rules.fixed_imp_averages)

    @abstractmethod
    def value(self, among: Comparison, other_groups: Sequence[int], most: int) -> Values:
        """For one direction. `other_groups` are the sizes of the rest of a fouled board."""

    def score_artificial(self, awarded: int, own: Fraction | None, real: int, most: int) -> Working:
        usual = artificial_imps(awarded) * self.average_multiple(most)
        return Working(Fraction(following_form(awarded, usual, own)), percent=awarded)

    def average_multiple(self, most: int) -> int:
        return 1

    def figure(self, boards: int, points: Fraction, maximum: int) -> Fraction | None:
        """How well a pair did over some boards."""
        return points / boards if boards else None

    def penalty(self, fine: PairPenalty, top: int) -> Fraction:
        return fine.imps

    def explain(self, working: Working, among: Comparison, most: int) -> list[str]:
        if working.is_alone:
            return [
                f"This is the only result, so there is nothing to compare it with: 0 {self.unit}."
            ]
        sentences, exact, others = [], Fraction(0), among.without(working.outcomes)
        for weight, score in working.outcomes:
            points, sentence = self.explain_score(score, working, others)
            sentences.append(
                sentence + f", counting for {weight_text(weight)}" * (weight != 1) + "."
            )
            exact += weight * points
        if len(working.outcomes) > 1 or exact != working.points:
            rounding = ", rounded" * (exact != working.points)
            sentences.append(f"In all{rounding}, {self._in_working(working.points)}.")
        return sentences

    def explain_score(
        self, score: int, working: Working, others: Comparison
    ) -> tuple[Fraction, str]:
        """For `explain`: what one score earns, and a sentence that says why, with no full stop."""
        raise NotImplementedError

    def about_the_top(self, working: Working, size: int, most: int) -> str:
        return ""

    def explain_artificial(
        self, given: str, awarded: int, working: Working, most: int
    ) -> list[str]:
        each, times = artificial_imps(awarded), self.average_multiple(most)
        worth = self._in_working(Fraction(each))
        if each and times > 1:
            worth += f" for each of {times} comparisons, or {signed_in_working(each * times)}"
        sentences = [f"{given}, which is worth {worth}."]
        if working.points != each * times:
            sentences.append(
                f"That {'rises' if awarded == AVERAGE_PLUS else 'falls'} to its own mean on the "
                f"boards where it has a real result: {self._in_working(working.points)}."
            )
        return sentences

    @property
    def about_averages(self) -> str:
        each = " a comparison" * (self.average_multiple(most=3) > 1)
        own = ", or the pair’s own mean if that is beyond them" * (not self.averages_are_fixed)
        return f"At {self.unit} these are worth +3, 0 and −3{each}{own}."

    def _in_working(self, points: Fraction) -> str:
        return with_unit(signed_in_working(points), self.unit)

    def sign(self, points: Number) -> str:
        return "+" * (points > 0)

    def show_points(self, points: Number) -> str:
        text = short(points).replace("-", "−")
        return text if text == "0" else self.sign(points) + text

    def show_figure(self, figure: Number) -> str:
        return with_unit(self.show_points(figure), self.unit)

    def show_score(self, total: str, percent: Fraction | None) -> str:
        """Whichever a pair is ranked on, with its unit."""
        return with_unit(total, self.unit + self.mean_suffix * self.per_board)

    def axis(self, figures: Iterable[Fraction]) -> dict[int, str]:
        """Five levels for a chart of these, with par in the middle."""
        step = max(1, ceil(max(map(abs, figures)) / 2))
        return {level: self.show_points(level) for level in range(-2 * step, 3 * step, step)}

    @property
    def rules_in_short(self) -> str:
        return f"scored as {self.rules_words.removesuffix(f', {BoardRounding.EXACT.words}')}"

    @property
    def rules_words(self) -> str:
        return ", ".join([self.words, *self.unusual_rules(), self.rules.round_boards.words])

    def unusual_rules(self) -> Iterator[str]:
        if self.per_board:
            yield "shown as the mean for a board"
        if self.averages_are_fixed:
            yield f"averages fixed at {AVERAGE_PLUS_IMPS} {self.unit}"
        if not self.penalty_is_last:
            yield "penalties factored with the total"

    def own_variants(self, most: int) -> list[Rules]:
        """The ways in which programs differ over this method."""
        return [self.rules]

    def line_variants(self, facts: SessionFacts) -> list[Rules]:
        """Other programs' rules that change a line's points by more than its rounding."""
        varied = self.own_variants(facts.most_results)
        if not any(line.ruling for line in facts.lines):
            return varied
        return varied + [
            replace(rules, fixed_averages=False, fixed_imp_averages=fixed)
            for rules, fixed in product(varied, EITHER)
        ]

    def total_variants(self, facts: SessionFacts) -> list[Rules]:
        """Other programs' rules, varying only what can change a total of this session."""
        fractional = not self.has_whole_points or any(line.ruling for line in facts.lines)
        fined = any(pair.penalties for pair in facts.pairs)
        return [
            replace(
                rules,
                percentages=Percentages.ROUNDED,
                round_boards=rounding,
                imps_per_board=per_board,
                factor_imp_penalties=factored,
            )
            for rules, rounding, per_board, factored in product(
                self.line_variants(facts),
                BoardRounding if fractional else [self.rules.round_boards],
                EITHER,
                EITHER if fined else [self.rules.factor_imp_penalties],
            )
        ]
