"""Matchpoints (Law 78A), and factoring for boards with fewer results than the rest."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from scoring.bridge.comparison import Comparison, weighed
from scoring.bridge.figures import Number
from scoring.bridge.rules import Factoring, Rules, SmallGroups
from scoring.bridge.rulings import Outcomes


def raw_by_score(comparison: Comparison) -> dict[int, Number]:
    """Two for each score beaten and one for each tie, before factoring."""
    beaten = comparison.beaten
    return {score: 2 * beaten[score] + count - 1 for score, count in comparison.counts.items()}


def raw_matchpoints(outcomes: Outcomes, comparison: Comparison) -> Number:
    return weighed(raw_by_score(comparison), outcomes)


@lru_cache(maxsize=4096)
def factored(raw: Number, actual: int, expected: int, factoring: Factoring) -> Fraction:
    """What `raw`, scored among `actual` results, is worth among `expected`."""
    if actual == expected or factoring is Factoring.NONE:
        return Fraction(raw)
    if factoring is Factoring.NEUBERG:
        return Fraction((raw + 1) * expected, actual) - 1
    if factoring is Factoring.TIES:
        return Fraction(raw + expected - actual)
    return Fraction(raw * (expected - 1), actual - 1) if actual > 1 else Fraction(expected - 1)


def top_for(results: int, rules: Rules) -> int:
    return rules.points_per_win * (results - 1) if results > 0 else 0


def is_small_group(size: int, other_sizes: Sequence[int], rule: SmallGroups) -> bool:
    """Whether a group on a fouled board takes fixed awards (Law 87B leaves this to regulation)."""
    if not other_sizes or size > 3 or rule is SmallGroups.NEVER:
        return False
    if rule is SmallGroups.ACBL:
        return size < 3 or size <= max(other_sizes)
    return 3 * size <= size + sum(other_sizes)


def small_group_percent(raw: Number, size: int) -> Number:
    """60% alone; 65 and 55 for two; 70, 60 and 50 for three. Ties share."""
    return 60 + 5 * (raw - (size - 1))
