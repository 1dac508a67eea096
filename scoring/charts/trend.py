"""A player's percentage over time."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from scoring.bridge.ladder import mean
from scoring.charts.scale import Scale, Tick, length

CROWDED = 40  # results, above which the dots are drawn small
RUN = 5  # the results that each point of the line averages


class Dot(NamedTuple):
    x: str
    y: str
    kind: str = ""  # “above” or “below” 50%


@dataclass(frozen=True)
class Trend:
    levels: list[Tick]
    dates: list[Tick]
    dots: list[Dot]
    average_y: str
    form: Sequence[Dot] = ()  # the running average, where there are enough results for one

    @property
    def steps(self) -> list[tuple[Dot, Dot]]:
        return list(pairwise(self.form or self.dots))

    @property
    def radius(self) -> int:
        return 3 if len(self.dots) > CROWDED else 5


def trend(results: Sequence[tuple[datetime.date, Fraction]]) -> Trend | None:
    """`results` are oldest first. One result is no trend."""
    if len(results) < 2:
        return None
    percents = [percent for _, percent in results]
    low, high = min(40, floor(min(percents) / 10) * 10), max(60, ceil(max(percents) / 10) * 10)
    scale = Scale(low, high)
    first, last = results[0][0], results[-1][0]
    days = (last - first).days

    def x(day: datetime.date) -> str:
        return length((day - first).days, days) if days else "50%"

    form = [
        Dot(x(results[end - 1][0]), scale.y(mean(percents[end - RUN : end])))
        for end in range(RUN, len(results) + 1)
    ]
    marked = {first: "start", last: "end"} if days else {first: "middle"}
    if days > 1:
        marked[first + datetime.timedelta(days // 2)] = "middle"
    return Trend(
        levels=[
            Tick(scale.y(level), f"{level}%", "par" * (level == 50))
            for level in range(low, high + 1, 10)
        ],
        dates=[Tick(x(day), _label(day, days), kind) for day, kind in marked.items()],
        dots=[
            Dot(x(day), scale.y(percent), "below" if percent < 50 else "above")
            for day, percent in results
        ],
        average_y=scale.y(mean(percents)),
        form=form if len(form) > RUN else (),
    )


def _label(day: datetime.date, days_shown: int) -> str:
    return f"{day:%b %Y}" if days_shown > 180 else f"{day.day} {day:%b}"
