"""The points on one board, each with the working that led to it."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from scoring.bridge import imps, matchpoints
from scoring.bridge.comparison import Comparison, outcomes_of
from scoring.bridge.facts import Line
from scoring.bridge.figures import Number
from scoring.bridge.rules import Factoring, Method, Rules
from scoring.bridge.rulings import AVERAGE_MINUS, AVERAGE_PLUS, Outcomes, Ruling
from scoring.bridge.seats import Side


class Working(NamedTuple):
    points: Fraction
    top: int | None = None  # None at IMPs
    outcomes: Outcomes = ()
    comparison: Comparison | None = None  # None for an artificial score
    raw: Number | None = None  # matchpoints before factoring, at two for a win
    percent: Number | None = None  # of the top, for an artificial score or a small fouled group
    datum: int | None = None  # signed for this side


Direction = tuple[Working | None, ...]
Scores = tuple[tuple[int | None, Ruling | None, int], ...]  # table score, ruling and fouled group


def score_board(lines: Sequence[Line], expected: int, rules: Rules) -> tuple[Direction, Direction]:
    """North-South's working on each line, then East-West's.

    Artificial scores get None, because they depend on the other boards.
    """
    scores = tuple([(line.result.score, line.ruling, line.foul_group) for line in lines])
    return _score_board(scores, expected, rules)


# A save changes one board, so the others are found here. Callers must not alter a comparison.
@lru_cache(maxsize=512)
def _score_board(scores: Scores, expected: int, rules: Rules) -> tuple[Direction, Direction]:
    ns, ew = (_score_direction(scores, side, expected, rules) for side in Side)
    return ns, ew


def _score_direction(lines: Scores, side: Side, expected: int, rules: Rules) -> Direction:
    outcomes = [outcomes_of(score, ruling, side) for score, ruling, _ in lines]
    groups: dict[int, list[int]] = defaultdict(list)
    for index, (_, _, group) in enumerate(lines):
        if outcomes[index]:
            groups[group].append(index)

    workings: list[Working | None] = [None] * len(lines)
    for group, members in groups.items():
        comparison = Comparison.of(outcomes[index] for index in members)
        other_sizes = [len(others) for number, others in groups.items() if number != group]
        distinct = {outcomes[index] for index in members}
        if rules.at_imps:
            scored = _score_imps(distinct, comparison, rules)
        else:
            scored = _score_matchpoints(distinct, comparison, other_sizes, expected, rules)
        for index in members:
            workings[index] = scored[outcomes[index]]
    return tuple(workings)


def _score_imps(
    results: set[Outcomes], comparison: Comparison, rules: Rules
) -> dict[Outcomes, Working]:
    datum = imps.butler_datum(comparison, rules) if rules.method is Method.BUTLER else None
    scored = {}
    for outcomes in results:
        if datum is None:
            points = imps.cross_imps(outcomes, comparison, rules)
        else:
            points = imps.butler_imps(outcomes, datum)
        points = rules.round_boards.apply(points)
        scored[outcomes] = Working(points, None, outcomes, comparison, datum=datum)
    return scored


def _score_matchpoints(
    results: set[Outcomes],
    comparison: Comparison,
    other_sizes: list[int],
    expected: int,
    rules: Rules,
) -> dict[Outcomes, Working]:
    size = comparison.size
    small = matchpoints.is_small_group(size, other_sizes, rules.small_groups)
    if rules.factoring is Factoring.NONE:
        expected = size + sum(other_sizes) if small else size
    top = matchpoints.top_for(expected, rules)
    scored = {}
    for outcomes in results:
        raw = matchpoints.raw_matchpoints(outcomes, comparison)
        percent = matchpoints.small_group_percent(raw, size) if small else None
        if percent is not None:
            points = Fraction(percent * top, 100)
        else:
            points = matchpoints.factored(raw, size, expected, rules.factoring)
            if rules.points_per_win == 1:
                points /= 2
        points = rules.round_boards.apply(points)
        scored[outcomes] = Working(points, top, outcomes, comparison, raw, percent)
    return scored


def score_artificial(
    awarded: int, own_percent: Fraction | None, real_results: int, expected: int, rules: Rules
) -> Working:
    """Law 12C2(c) lets an average follow `own_percent`, the pair's on its real results.

    At IMPs that is its mean for a board.
    """
    own = None if rules.averages_are_fixed else own_percent
    if rules.at_imps:
        usual = imps.artificial_imps(awarded) * imps.artificial_multiple(expected, rules)
        points = Fraction(_following_form(awarded, usual, own))
        return Working(rules.round_boards.apply(points), percent=awarded)
    percent = _following_form(awarded, awarded, own)
    unfactored = rules.factoring is Factoring.NONE
    top = matchpoints.top_for(real_results if unfactored else expected, rules)
    return Working(rules.round_boards.apply(Fraction(percent * top, 100)), top, percent=percent)


def _following_form(awarded: int, usual: int, own: Fraction | None) -> Number:
    if own is None or awarded not in (AVERAGE_PLUS, AVERAGE_MINUS):
        return usual
    is_beyond = own > usual if awarded == AVERAGE_PLUS else own < usual
    return own if is_beyond else usual
