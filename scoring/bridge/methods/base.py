"""What a scoring method knows. By default its points run either side of zero, as IMPs do."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from fractions import Fraction

from scoring.bridge.board_scoring import Values, Working, following_form
from scoring.bridge.comparison import Comparison
from scoring.bridge.facts import PairPenalty
from scoring.bridge.figures import signed_in_working, with_unit
from scoring.bridge.imps import AVERAGE_PLUS_IMPS, artificial_imps
from scoring.bridge.rules import Rules
from scoring.bridge.rulings import AVERAGE_PLUS
from scoring.bridge.weights import weight_text


class Scoring(ABC):
    """One method, under one session's rules. `most` is the number of results on a full board."""

    words: str
    unit = heading = short_heading = "IMPs"
    has_percentages = False  # which tops, handicaps and ladders need
    penalty_field, penalty_label = "imps", "IMPs off"  # which of a penalty's sizes applies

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

    def penalty(self, fine: PairPenalty, most: int) -> Fraction:
        return fine.imps

    def explain(self, working: Working, among: Comparison, most: int) -> list[str]:
        if working.is_alone:
            return [
                f"Yours is the only result, so there is nothing to compare it with: 0 {self.unit}."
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
                f"That {'rises' if awarded == AVERAGE_PLUS else 'falls'} to your own mean on the "
                f"boards where you have a real result: {self._in_working(working.points)}."
            )
        return sentences

    def _in_working(self, points: Fraction) -> str:
        return with_unit(signed_in_working(points), self.unit)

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
