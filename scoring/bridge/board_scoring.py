"""One direction's points on one board, each with the working that led to it."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from scoring.bridge import imps, matchpoints
from scoring.bridge.comparison import Comparison, outcomes_of
from scoring.bridge.facts import Line
from scoring.bridge.figures import Number
from scoring.bridge.rules import Factoring, Method, Rules
from scoring.bridge.rulings import AVERAGE_MINUS, AVERAGE_PLUS, Outcomes
from scoring.bridge.seats import Side


class Working(NamedTuple):
    points: Fraction
    top: int | None = None  # None at IMPs
    outcomes: Outcomes = ()
    comparison: Comparison | None = None  # None for an artificial score
    raw: Number | None = None  # matchpoints before factoring, at two for a win
    percent: Number | None = None  # of the top, for an artificial score or a small fouled group
    datum: int | None = None  # signed for this side


def score_direction(
    lines: Sequence[Line], side: Side, expected: int, rules: Rules
) -> list[Working | None]:
    """A working for each line. Artificial scores get None: they depend on the other boards."""
    outcomes = [outcomes_of(line, side) for line in lines]
    groups: dict[int, list[int]] = defaultdict(list)
    for index, line in enumerate(lines):
        if outcomes[index]:
            groups[line.foul_group].append(index)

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
    return workings


def _score_imps(
    results: set[Outcomes], comparison: Comparison, rules: Rules
) -> dict[Outcomes, Working]:
    datum = imps.butler_datum(comparison) if rules.method is Method.BUTLER else None
    scored = {}
    for outcomes in results:
        if datum is None:
            points = imps.cross_imps(outcomes, comparison)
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
    """`own_percent` is the pair's on its real results, which Law 12C2(c) lets an average follow."""
    if rules.at_imps:
        return Working(Fraction(imps.artificial_imps(awarded)), percent=awarded)
    percent: Number = awarded
    if own_percent is not None and not rules.fixed_averages:
        if awarded == AVERAGE_PLUS:
            percent = max(percent, own_percent)
        elif awarded == AVERAGE_MINUS:
            percent = min(percent, own_percent)
    unfactored = rules.factoring is Factoring.NONE
    top = matchpoints.top_for(real_results if unfactored else expected, rules)
    return Working(rules.round_boards.apply(Fraction(percent * top, 100)), top, percent=percent)
