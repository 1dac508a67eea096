"""Which results on a board are its tops and its bottoms."""

from collections.abc import Sequence

from scoring.bridge.results import ScoredLine
from scoring.bridge.seats import Side


def marks(board: Sequence[ScoredLine], side: Side) -> list[str]:
    """For each line of one field: `top`, `bottom`, `ruled` or nothing. A flat board has no top."""
    # Floats keep the order and the ties of these small fractions, and compare far faster.
    figures = [None if scored.line.ruling else float(scored.points(side)) for scored in board]
    real = {figure for figure in figures if figure is not None}
    words: dict[float | None, str] = {None: "ruled"}
    if len(real) > 1:
        words |= {max(real): "top", min(real): "bottom"}
    return [words.get(figure, "") for figure in figures]
