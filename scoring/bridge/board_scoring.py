"""The points on one board. The method values each score once, and every line looks its own up."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from scoring.bridge.comparison import Comparison, outcomes_of, weighed
from scoring.bridge.facts import Line
from scoring.bridge.figures import Number
from scoring.bridge.rules import Rules
from scoring.bridge.rulings import AVERAGE_MINUS, AVERAGE_PLUS, Outcomes, Ruling
from scoring.bridge.seats import Side

if TYPE_CHECKING:
    from scoring.bridge.methods.base import Scoring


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
    if not scores:
        return (), ()
    scoring, rounding = rules.scoring, rules.round_boards
    ns: dict[int, Number] = {}
    ew: dict[int, Number] = {}
    for score, lines in Counter(scores).items():
        if not isinstance(score, int):
            own, other = (_marked(scores, side, expected, scoring) for side in Side)
            return own, other
        ns[score] = ew[-score] = lines

    # Nearly every board has table scores alone, which need no grouping or weighing.
    directions = []
    for sign, counts in (1, ns), (-1, ew):
        values = scoring.value(Comparison.of_counts(len(scores), counts), (), expected)
        _, by_score, top, datum, _, _ = values
        found: dict[object, Earned] = {}
        for score, points in by_score.items():
            numerator, denominator = points.as_integer_ratio()
            if denominator == 1:  # which needs no rounding
                found[sign * score] = points, numerator, 1, top, datum, values
            else:
                found[sign * score] = earned(rounding.apply(points), values)
        directions.append(tuple(map(found.get, scores)))
    return directions[0], directions[1]


def _marked(scores: Scores, side: Side, expected: int, scoring: "Scoring") -> Earnings:
    """One direction of a board that has a ruling, or was fouled."""
    groups: dict[int, list[Outcomes]] = defaultdict(list)
    results = {}
    for key, lines in Counter(scores).items():
        score, ruling, group = key if isinstance(key, tuple) else (key, None, 0)
        if outcomes := outcomes_of(score, ruling, side):
            results[key] = group, outcomes
            groups[group] += [outcomes] * lines
    values = {}
    for group, held in groups.items():
        others = [len(groups[other]) for other in groups if other != group]
        values[group] = scoring.value(Comparison.of(held), others, expected)
    rounded = scoring.rules.round_boards.apply
    found = {
        key: earned(rounded(Fraction(weighed(values[group].points, outcomes))), values[group])
        for key, (group, outcomes) in results.items()
    }
    return tuple(map(found.get, scores))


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
