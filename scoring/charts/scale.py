from typing import NamedTuple

from scoring.bridge.figures import Number


class Tick(NamedTuple):
    at: str
    label: str
    kind: str = ""  # a CSS class


def length(part: Number, whole: Number) -> str:
    return f"{float(part * 100 / whole):.2f}%"


class Scale(NamedTuple):
    """An upright axis. SVG measures down from the top."""

    low: Number
    high: Number

    def y(self, value: Number) -> str:
        return length(self.high - value, self.high - self.low)

    def height(self, size: Number) -> str:
        return length(size, self.high - self.low)
