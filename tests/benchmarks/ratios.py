"""Measuring two things side by side, and printing how they compare."""

from statistics import median
from typing import NamedTuple

HEADINGS = f"{'Work':<54}{'Ours':>12}{'Beside':>12}{'Ratio':>8}  Target"
_UNITS = {"ms": 1e3, "MB": 1e-6, "kB": 1e-3}


class Ratio(NamedTuple):
    work: str
    ours: float
    beside: float
    limit: float | None = None
    unit: str = "ms"

    @property
    def holds(self):
        return self.limit is None or self.ours <= self.beside * self.limit

    def __str__(self):
        sides = (f"{side * _UNITS[self.unit]:>9.2f} {self.unit}" for side in self[1:3])
        target = f"at most {self.limit:.3g}x" if self.limit else "none"
        verdict = "" if self.holds else "  MISSED"
        return f"{self.work:<54}{''.join(sides)}{self.ours / self.beside:>7.2f}x  {target}{verdict}"


def side_by_side(ours, beside, times, warm_up=2):
    """The median of each. They take turns, so that a busy moment slows both."""
    turns = [(ours(), beside()) for _ in range(warm_up + times)]
    return map(median, zip(*turns[warm_up:], strict=True))
