"""A scorecard as the pair remembers the night: opponent by opponent."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from scoring.bridge.grouped import grouped
from scoring.bridge.methods.base import Scoring
from scoring.queries.sheets import Scorecard, ScorecardLine, ShownPair


class Meeting(NamedTuple):
    opponents: ShownPair
    lines: list[ScorecardLine]
    figure: Fraction | None  # a percentage, or the sum of the IMPs


def meetings(card: Scorecard, scoring: Scoring) -> list[Meeting]:
    """In the order of their first boards, since a board is looked up by its number."""
    return [
        Meeting(lines[0].opponents, lines, _result(lines, scoring))
        for lines in grouped(card.lines, _table).values()
    ]


def _table(shown: ScorecardLine) -> tuple[str, str]:
    """An individual meets the same two opponents with different partners."""
    return shown.opponents.label, shown.partner.label if shown.partner else ""


def figure_over(lines: Sequence[ScorecardLine], scoring: Scoring) -> Fraction | None:
    """A percentage, or IMPs a board."""
    return scoring.figure(len(lines), _points(lines), sum(shown.top or 0 for shown in lines))


def _points(lines: Sequence[ScorecardLine]) -> Fraction:
    return sum((shown.points for shown in lines), Fraction(0))


def _result(lines: list[ScorecardLine], scoring: Scoring) -> Fraction | None:
    return figure_over(lines, scoring) if scoring.has_percentages else _points(lines)
