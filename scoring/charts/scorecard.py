"""A pair's boards against the average, and their results as declarer and in defence."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from scoring.bridge.analysis.split import Split, Tally
from scoring.bridge.figures import Number
from scoring.bridge.methods.base import Scoring
from scoring.bridge.rules import Method, Rules
from scoring.charts.scale import Scale, Tick, length
from scoring.queries.analysis.scorecard import played_board
from scoring.queries.meetings import figure_over
from scoring.queries.sheets import Scorecard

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


class Gauge(NamedTuple):
    """A bar that runs left or right from the average."""

    kind: str
    x: str
    width: str


class RoleResult(NamedTuple):
    title: str
    boards: int
    verb: str
    successes: int  # contracts made, or beaten
    figure: Fraction  # a percentage, or IMPs a board
    kind: str
    x: str
    width: str
    tally: Tally | None = None


def _kind(difference: Number) -> str:
    return "above" if difference > 0 else "below" if difference < 0 else "level"


def _usual(at_imps: bool) -> Scoring:
    """For a program that gives no `scoring`."""
    return Rules(method=Method.BUTLER if at_imps else Method.MATCHPOINTS).scoring


def board_chart(
    card: Scorecard, at_imps: bool = False, scoring: Scoring | None = None
) -> BoardChart | None:
    scoring = scoring or _usual(at_imps)
    figures = _board_figures(card, scoring)
    count = len(figures)
    if count < 2:
        return None
    par, axis = scoring.par, scoring.axis(figures.values())
    reach = max(axis) - par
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
    levels = [Tick(scale.y(level), words, "par" * (level == par)) for level, words in axis.items()]
    return BoardChart(levels, boards, bars)


def night_strip(card: Scorecard, scoring: Scoring) -> BoardChart | None:
    """The boards from the pair's worst to its best."""
    lines = sorted(card.lines, key=lambda shown: figure_over([shown], scoring) or 0)
    return board_chart(replace(card, lines=lines), scoring=scoring)


def board_gauges(card: Scorecard, scoring: Scoring) -> dict[int, Gauge]:
    """By board, all to one scale."""
    figures = _board_figures(card, scoring)
    if not figures:
        return {}
    reach = max(scoring.axis(figures.values())) - scoring.par
    return {board: _gauge(figure - scoring.par, reach) for board, figure in figures.items()}


def _board_figures(card: Scorecard, scoring: Scoring) -> dict[int, Fraction]:
    return {
        shown.line.board: figure
        for shown in card.lines
        if (figure := figure_over([shown], scoring)) is not None
    }


def _gauge(above_par: Fraction, reach: int) -> Gauge:
    start = min(above_par, Fraction(0)) + reach
    return Gauge(_kind(above_par), length(start, 2 * reach), length(abs(above_par), 2 * reach))


def role_results(
    card: Scorecard, at_imps: bool = False, scoring: Scoring | None = None
) -> list[RoleResult]:
    boards = [played_board(shown) for shown in card.lines]
    return role_cards(Split(boards, scoring or _usual(at_imps)))


def role_cards(split: Split) -> list[RoleResult]:
    roles = [
        (title, verb, tally, tally.figure)
        for title, verb, tally in (
            ("As declarer", "made", split.declaring),
            ("In defence", "beaten", split.defending),
        )
        if tally.figure is not None
    ]
    if not roles:
        return []
    par = split.scoring.par
    reach = max(split.scoring.axis(figure for *_, figure in roles)) - par
    return [
        RoleResult(
            title, tally.boards, verb, tally.successes, figure, *_gauge(figure - par, reach), tally
        )
        for title, verb, tally, figure in roles
    ]
