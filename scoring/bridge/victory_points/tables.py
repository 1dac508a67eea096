"""The WBF's scales, from their formulas, and the EBU's table for Swiss pairs."""

import math
from fractions import Fraction
from functools import cache
from itertools import pairwise

from scoring.bridge.refusal import Refusal

_RATIO = ((math.sqrt(5) - 1) / 2) ** 3

# By the most boards in a match: the highest percentage, in hundredths, worth 10, 11, … 19.
_SWISS_PAIRS = {
    4: (5092, 5280, 5471, 5670, 5880, 6108, 6363, 6661, 7036, 7595),
    6: (5078, 5239, 5402, 5572, 5751, 5945, 6162, 6417, 6737, 7213),
    9: (5065, 5198, 5333, 5474, 5623, 5783, 5964, 6175, 6440, 6835),
    13: (5054, 5165, 5278, 5395, 5519, 5653, 5804, 5980, 6201, 6530),
    19: (5045, 5138, 5232, 5330, 5434, 5545, 5671, 5818, 6003, 6278),
    27: (5038, 5116, 5194, 5277, 5363, 5457, 5562, 5685, 5840, 6071),
}


def _whitewash(boards: float) -> float:
    """The margin that takes every point."""
    return 15 * math.sqrt(boards)


@cache
def continuous_hundredths(boards: int) -> tuple[int, ...]:
    """The winner's points for each margin, up to the first that is sure of 20."""
    most = _whitewash(boards)
    table = [
        min(2000, math.floor(1000 + 1000 * (1 - _RATIO ** (margin / most)) / (1 - _RATIO) + 0.5))
        for margin in range(math.ceil(most) + 1)
    ]
    # Rounding can make an IMP worth more than the one before it. Raising a figure can only
    # spoil its neighbours, so one step back finds the lowest fault again.
    margin = 1
    while margin < len(table) - 1:
        if table[margin + 1] - table[margin] > table[margin] - table[margin - 1]:
            table[margin] += 1
            margin = max(1, margin - 1)
        else:
            margin += 1
    return tuple(table)


@cache
def discrete_limits(boards: int) -> tuple[int, ...]:
    """The largest margin worth 10, 11, … 19."""
    return _limits(_whitewash(boards), 10)


@cache
def half_match_limits(boards: int) -> tuple[int, ...]:
    """The largest margin worth 5, 6, … 9 in half a match, which has these boards."""
    return _limits(_whitewash(boards / 2), 5)


def _limits(whitewash: float, count: int) -> tuple[int, ...]:
    limits = [
        math.floor(whitewash * math.log(1 - (1 - _RATIO) * (step + 0.5) / count, _RATIO))
        for step in range(count)
    ]
    while True:
        # The band of a draw reaches as far below nothing as above.
        widths = [high - low for low, high in pairwise([-limits[0] - 1, *limits])]
        too_wide = next(
            (step for step in range(count - 1) if widths[step] > widths[step + 1]), None
        )
        if too_wide is None:
            return tuple(limits)
        limits[too_wide] -= 1


@cache
def swiss_pairs_limits(boards: int) -> tuple[Fraction, ...]:
    """The highest percentage worth 10, 11, … 19."""
    for most, limits in _SWISS_PAIRS.items():
        if boards <= most:
            return tuple(Fraction(limit, 100) for limit in limits)
    raise Refusal(
        f"The EBU's table for Swiss pairs stops at matches of {max(_SWISS_PAIRS)} boards, and "
        f"this one has {boards}. Type a table of percentages instead."
    )
