"""A pair's boards against the average, and their results as declarer and in defence."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from scoring.bridge.figures import Number
from scoring.charts.scale import Scale, Tick, length
from scoring.queries.sheets import Scorecard, ScorecardLine

LABELS_ON_A_PHONE = 9
LABELS_AT_MOST = 28


class Bar(NamedTuple):
    board: int
    figure: Fraction  # a percentage, or IMPs
    kind: str  # above, below or level
    x: str
    y: str
    width: str
    height: str


@dataclass(frozen=True)
class BoardChart:
    levels: list[Tick]
    boards: list[Tick]
    bars: list[Bar]

    @property
    def counts(self) -> dict[str, int]:
        return {k: sum(bar.kind == k for bar in self.bars) for k in ("above", "level", "below")}


class RoleResult(NamedTuple):
    title: str
    boards: int
    verb: str
    successes: int  # contracts made, or beaten
    figure: Fraction  # a percentage, or IMPs a board
    kind: str
    x: str
    width: str


def _kind(difference: Number) -> str:
    return "above" if difference > 0 else "below" if difference < 0 else "level"


def _reach(figures: list[Fraction], at_imps: bool) -> tuple[int, int]:
    """The average, and how far the axis runs on each side of it."""
    if not at_imps:
        return 50, 50
    return 0, max(2, ceil(max(map(abs, figures)) / 2) * 2)


def board_chart(card: Scorecard, at_imps: bool) -> BoardChart | None:
    figures = {
        shown.line.board: figure
        for shown in card.lines
        if (figure := shown.points if at_imps else shown.percent) is not None
    }
    count = len(figures)
    if count < 2:
        return None
    par, reach = _reach(list(figures.values()), at_imps)
    scale = Scale(par - reach, par + reach)
    every = ceil(count / LABELS_AT_MOST)
    every_on_a_phone = every * ceil(count / every / LABELS_ON_A_PHONE)
    bars, boards = [], []
    for at, (board, figure) in enumerate(figures.items()):
        size = max(abs(figure - par), Fraction(reach, 25))  # an average still leaves a mark
        top = par + size if figure > par else par if figure < par else par + size / 2
        x, width = length(at + Fraction(1, 8), count), length(Fraction(3, 4), count)
        bars.append(
            Bar(board, figure, _kind(figure - par), x, scale.y(top), width, scale.height(size))
        )
        if at % every == 0:
            kind = "middle wide" if at % every_on_a_phone else "middle"
            boards.append(Tick(length(at + Fraction(1, 2), count), str(board), kind))
    levels = [
        Tick(scale.y(level), _level_words(level, at_imps), "par" * (level == par))
        for level in range(par - reach, par + reach + 1, reach // 2)
    ]
    return BoardChart(levels, boards, bars)


def _level_words(level: int, at_imps: bool) -> str:
    if not at_imps:
        return f"{level}%"
    return f"{level:+}".replace("-", "−") if level else "0"


def role_results(card: Scorecard, at_imps: bool) -> list[RoleResult]:
    """A board with a ruling is left out, since its points did not come from the play."""
    roles: dict[bool, list[ScorecardLine]] = {True: [], False: []}
    for shown in card.lines:
        result = shown.line.result
        if result.contract and result.declarer and not shown.line.ruling and (at_imps or shown.top):
            roles[result.declarer.side is shown.side].append(shown)
    figures = {role: _figure(lines, at_imps) for role, lines in roles.items() if lines}
    if not figures:
        return []
    par, reach = _reach(list(figures.values()), at_imps)
    return [
        RoleResult(
            title="As declarer" if declared else "In defence",
            boards=len(roles[declared]),
            verb="made" if declared else "beaten",
            successes=sum((shown.score or 0) > 0 for shown in roles[declared]),
            figure=figure,
            kind=_kind(figure - par),
            x=length(min(figure - par, Fraction(0)) + reach, 2 * reach),
            width=length(abs(figure - par), 2 * reach),
        )
        for declared, figure in figures.items()
    ]


def _figure(lines: list[ScorecardLine], at_imps: bool) -> Fraction:
    points = sum((shown.points for shown in lines), Fraction(0))
    return points / len(lines) if at_imps else points * 100 / sum(s.top or 0 for s in lines)
