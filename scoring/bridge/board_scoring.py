"""The points on one board. The method values each score once, and every line looks its own up."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from scoring.bridge.comparison import Comparison, outcomes_of, weighed
from scoring.bridge.facts import Line
from scoring.bridge.figures import Number
from scoring.bridge.rules import Rules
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

    @property
    def is_alone(self) -> bool:
        """Even a lone weighted score has its datum to be compared with."""
        lone = self.comparison is None or self.comparison.size == 1
        return lone and (self.datum is None or len(self.outcomes) == 1)


class Values(NamedTuple):
    """What each score in a comparison earns, before rounding. A weighted score takes its shares."""

    comparison: Comparison
    points: Mapping[int, Fraction]
    top: int | None = None
    datum: int | None = None
    raw: Mapping[int, Number] | None = None  # these two as in a `Working`
    percent: Mapping[int, Number] | None = None


Direction = tuple[Working | None, ...]
# A table score alone, or with its ruling and fouled group.
Scores = tuple[int | tuple[int | None, Ruling | None, int] | None, ...]
# Points, their numerator and denominator, the top, the datum, and where they came from.
# A plain tuple, as it is made for every score and added up for every pair.
Earned = tuple[Fraction, int, int, int | None, int | None, Values | Working]
Earnings = Sequence[Earned | None]


def earned(points: Fraction, source: Values | Working) -> Earned:
    numerator, denominator = points.as_integer_ratio()
    return points, numerator, denominator, source.top, source.datum, source


def working_of(line: Line, side: Side, earning: Earned) -> Working:
    points, _, _, top, datum, source = earning
    if isinstance(source, Working):
        return source
    outcomes = outcomes_of(line.result.score, line.ruling, side)
    raw, percent = (weighed(each, outcomes) if each else None for each in source[-2:])
    return Working(points, top, outcomes, source.comparison, raw, percent, datum)


def score_board(lines: Sequence[Line], expected: int, rules: Rules) -> tuple[Direction, Direction]:
    """`earnings_on` the board, as workings."""
    ns, ew = (
        tuple(each and working_of(line, side, each) for line, each in zip(lines, own, strict=True))
        for side, own in zip(Side, earnings_on(lines, expected, rules), strict=True)
    )
    return ns, ew


def earnings_on(lines: Sequence[Line], expected: int, rules: Rules) -> tuple[Earnings, Earnings]:
    """North-South's on each line, then East-West's.

    Artificial scores get None, because they depend on the other boards.
    """
    scores = [
        (line.result.score, line.ruling, line.foul_group)
        if line.ruling or line.foul_group
        else line.result.score
        for line in lines
    ]
    return _score_board(tuple(scores), expected, rules)


# A save changes one board, so the others are found here. Callers must not alter a comparison.
@lru_cache(maxsize=512)
def _score_board(scores: Scores, expected: int, rules: Rules) -> tuple[Earnings, Earnings]:
    times = Counter(scores)
    plain = {score: lines for score, lines in times.items() if isinstance(score, int)}
    marked = {key: lines for key, lines in times.items() if isinstance(key, tuple)}
    scoring, rounding = rules.scoring, rules.round_boards

    def direction(side: Side, sign: int, usual: dict[int, Number]) -> Earnings:
        groups, sizes = {0: usual}, {0: sum(plain.values())} if plain else {}
        for (table_score, ruling, group), lines in marked.items():
            if outcomes := outcomes_of(table_score, ruling, side):
                sizes[group] = sizes.get(group, 0) + lines
                counts = groups.setdefault(group, {})
                for weight, score in outcomes:
                    counts[score] = counts.get(score, 0) + weight * lines
        found: dict[object, Earned] = {}
        for group, size in sizes.items():
            others = [sizes[other] for other in sizes if other != group] if marked else ()
            values = scoring.value(Comparison.of_counts(size, groups[group]), others, expected)
            _, by_score, top, datum, _, _ = values
            for score in () if group else plain:
                points = by_score[sign * score]
                numerator, denominator = points.as_integer_ratio()
                if denominator == 1:  # which needs no rounding
                    found[score] = points, numerator, 1, top, datum, values
                else:
                    found[score] = earned(rounding.apply(points), values)
            for key in marked:
                if key[2] == group and (outcomes := outcomes_of(key[0], key[1], side)):
                    points = Fraction(weighed(by_score, outcomes))
                    found[key] = earned(rounding.apply(points), values)
        return tuple(map(found.get, scores))

    mirrored: dict[int, Number] = {-score: lines for score, lines in plain.items()}
    return direction(Side.NS, 1, dict(plain)), direction(Side.EW, -1, mirrored)


def score_artificial(
    awarded: int, own_percent: Fraction | None, real_results: int, expected: int, rules: Rules
) -> Working:
    """Law 12C2(c) lets an average follow `own_percent`, the pair's on its real results.

    At IMPs that is its mean for a board.
    """
    own = None if rules.scoring.averages_are_fixed else own_percent
    exact = rules.scoring.score_artificial(awarded, own, real_results, expected)
    return exact._replace(points=rules.round_boards.apply(exact.points))


def following_form(awarded: int, usual: int, own: Fraction | None) -> Number:
    if own is None or awarded not in (AVERAGE_PLUS, AVERAGE_MINUS):
        return usual
    is_beyond = own > usual if awarded == AVERAGE_PLUS else own < usual
    return own if is_beyond else usual
