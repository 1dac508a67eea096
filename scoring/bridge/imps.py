"""International match points (Law 78B), against the field or against a datum."""

from bisect import bisect_right
from fractions import Fraction
from itertools import pairwise

from scoring.bridge.comparison import Comparison
from scoring.bridge.figures import Number, rounded
from scoring.bridge.rules import CrossImps, Datum, Rules
from scoring.bridge.rulings import AVERAGE, Outcomes

SCALE = (
    *(20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600),
    *(750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000),
)
AVERAGE_PLUS_IMPS = 3
FEWEST_TO_TRIM = 4  # under the usual rules
_USUAL = Rules()


def imps(difference: int) -> int:
    size = bisect_right(SCALE, abs(difference))
    return size if difference >= 0 else -size


def bands() -> list[str]:
    """The gaps that are worth 0 IMPs, 1 IMP and so on."""
    closed = [f"{low}–{high - 10}" for low, high in pairwise((0, *SCALE))]
    return [*closed, f"{SCALE[-1]} or more"]


def band_words(difference: int) -> str:
    return bands()[abs(imps(difference))]


def artificial_imps(percent: int) -> int:
    return AVERAGE_PLUS_IMPS * ((percent > AVERAGE) - (percent < AVERAGE))


def cross_imps(outcomes: Outcomes, comparison: Comparison, rules: Rules = _USUAL) -> Fraction:
    """Against each other result. A weighted score's own outcomes cancel each other."""
    total = sum(
        weight * count * imps(score - other)
        for weight, score in outcomes
        for other, count in comparison.counts.items()
    )
    return Fraction(total, cross_divisor(comparison.size, rules))


def cross_divisor(size: int, rules: Rules) -> int:
    if rules.cross_imps is CrossImps.SUM:
        return 1
    return size if rules.cross_imps is CrossImps.SCORES else max(size - 1, 1)


def dropped_from_each_end(size: int, rules: Rules) -> int:
    """A median is the mean of the middle one or two."""
    if rules.datum is Datum.MEDIAN:
        return (size - 1) // 2
    return max(min(rules.datum_drops, (size - rules.datum_keeps) // 2), 0)


def butler_datum(comparison: Comparison, rules: Rules = _USUAL) -> int:
    """The mean of the scores that are not dropped, to the nearest 10."""
    trim = dropped_from_each_end(comparison.size, rules)
    total: Number = 0
    for score, count in comparison.counts.items():
        start = comparison.beaten[score]
        total += score * max(min(start + count, comparison.size - trim) - max(start, trim), 0)
    return 10 * int(rounded(Fraction(total, 10 * (comparison.size - 2 * trim))))


def butler_imps(outcomes: Outcomes, datum: int) -> Fraction:
    return Fraction(sum(weight * imps(score - datum) for weight, score in outcomes))
