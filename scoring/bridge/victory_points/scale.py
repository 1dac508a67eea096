"""A scale turns a side's result in a match into the points that it is ranked by."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise
from typing import Self

from scoring.bridge.figures import Number, rounded, short
from scoring.bridge.refusal import Refusal
from scoring.bridge.victory_points import tables

MOST_LIMITS = 50
MOST_MATCH_BOARDS = 200
EVEN_PERCENT = 50

_LIMIT = re.compile(r"[0-9]{1,3}(\.[0-9]{1,2})?")


class ScaleKind(StrEnum):
    CONTINUOUS = "continuous"
    DISCRETE = "discrete"
    SWISS_PAIRS = "swiss-pairs"
    NONE = "none"
    TYPED = "typed"


_WORDS = {
    ScaleKind.CONTINUOUS: "the WBF's continuous scale",
    ScaleKind.DISCRETE: "the WBF's discrete scale",
    ScaleKind.SWISS_PAIRS: "the EBU's table for Swiss pairs",
    ScaleKind.NONE: "no victory points",
}


@dataclass(frozen=True, slots=True)
class VpScale:
    """`str` gives the text that `parse` reads: `discrete`, `0,1,2,4`."""

    kind: ScaleKind
    limits: tuple[Number, ...] = ()  # typed: the most that is worth a draw, one point more, …

    @classmethod
    def parse(cls, text: str) -> Self:
        word = text.strip().lower()
        if word in _WORDS:
            return cls(ScaleKind(word))
        limits = re.split(r"\s*,\s*|\s+", word)
        if not all(_LIMIT.fullmatch(limit) for limit in limits):
            raise Refusal(
                f"“{text}” is not a victory-point scale. Give {', '.join(_WORDS)}, or a table "
                "such as 0,1,2,4: the largest margin worth a draw, one point more, and so on, "
                "each under 1,000."
            )
        return cls.typed([Fraction(limit) for limit in limits])

    @classmethod
    def typed(cls, limits: Sequence[Number]) -> Self:
        if not 1 <= len(limits) <= MOST_LIMITS:
            raise Refusal(
                f"A victory-point table has from 1 to {MOST_LIMITS} limits, not {len(limits)}."
            )
        for low, high in pairwise(limits):
            if high <= low:
                raise Refusal(
                    f"The limits of a victory-point table must rise, but {short(high)} "
                    f"follows {short(low)}."
                )
        return cls(ScaleKind.TYPED, tuple(limits))

    def __str__(self) -> str:
        return ",".join(map(short, self.limits)) or self.kind.value

    @property
    def words(self) -> str:
        return _WORDS.get(self.kind) or f"the table {self}"

    @property
    def needs_boards(self) -> bool:
        return self.kind not in (ScaleKind.NONE, ScaleKind.TYPED)

    @property
    def shared(self) -> int:
        """What the two sides of a whole match have between them."""
        return 20 if self.needs_boards else 2 * len(self.limits)

    def for_imps(self, net: Number, boards: int | None, *, half: bool = False) -> Fraction:
        """One side's points, from its own net IMPs. With no scale they are those IMPs.

        `half` is for a match of a short triangle, which shares half as much.
        """
        if self.kind is ScaleKind.NONE:
            return Fraction(net)
        if self.kind is ScaleKind.SWISS_PAIRS:
            raise Refusal(
                "The EBU's table for Swiss pairs is read by percentages, not by IMPs. "
                "Choose continuous, discrete, none or a typed table."
            )
        won = self._for_winning_by(abs(int(rounded(net))), boards, half)
        return won if net >= 0 else Fraction(self.shared, 2 if half else 1) - won

    def _for_winning_by(self, margin: int, boards: int | None, half: bool) -> Fraction:
        if self.kind is ScaleKind.TYPED:
            # As on the WBF's scales, half a match is worth half of a whole one at the same rate.
            parts = 2 if half else 1
            return _read(self.limits, margin * parts) / parts
        length = self._length(boards)
        if half:
            return _read(tables.half_match_limits(length), margin)
        if self.kind is ScaleKind.DISCRETE:
            return _read(tables.discrete_limits(length), margin)
        table = tables.continuous_hundredths(length)
        return Fraction(table[min(margin, len(table) - 1)], 100)

    def for_percent(self, percent: Number, boards: int | None) -> Fraction:
        """One pair's points, from its own percentage. With no scale they are that percentage."""
        if self.kind is ScaleKind.NONE:
            return Fraction(percent)
        if self.kind is ScaleKind.SWISS_PAIRS:
            limits: Sequence[Number] = tables.swiss_pairs_limits(self._length(boards))
        elif self.limits and self.limits[0] >= EVEN_PERCENT:
            limits = self.limits
        else:
            raise Refusal(
                f"Swiss pairs at matchpoints go by percentages, and {self.words} goes by IMPs. "
                "Choose swiss-pairs, none, or a table of percentages such as 50.5,52,55,60."
            )
        shown = rounded(percent, 2)
        if shown >= EVEN_PERCENT:
            return _read(limits, shown)
        return self.shared - _read(limits, 100 - shown)

    def _length(self, boards: int | None) -> int:
        if boards is None:
            raise Refusal(
                f"Victory points on {self.words} depend on the number of boards in a match, "
                "which is not given. Give the match length in the rules, or with --match-boards."
            )
        if not 1 <= boards <= MOST_MATCH_BOARDS:
            raise Refusal(f"A match has from 1 to {MOST_MATCH_BOARDS} boards, not {boards}.")
        return boards


def _read(limits: Sequence[Number], result: Number) -> Fraction:
    return Fraction(len(limits) + bisect_left(limits, result))


CONTINUOUS = VpScale(ScaleKind.CONTINUOUS)
DISCRETE = VpScale(ScaleKind.DISCRETE)
SWISS_PAIRS = VpScale(ScaleKind.SWISS_PAIRS)
NO_SCALE = VpScale(ScaleKind.NONE)
