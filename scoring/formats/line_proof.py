"""Checking the points that a file prints beside each line against the score on that line.

Programs print lines in other units than their totals, and Compscore leaves a short board's lines
unfactored. So each board is checked under whichever rules give most of its points.
"""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from scoring.bridge.engine import score_session
from scoring.bridge.facts import Line, SessionFacts
from scoring.bridge.figures import short
from scoring.bridge.results import ScoredLine
from scoring.bridge.rules import Rules
from scoring.bridge.seats import Side
from scoring.formats.contents import LinePoints, Printed
from scoring.formats.proof import nearest_first

# Points may have been cut off at a tenth before they were printed to more places.
_ROUNDING = Fraction(1, 10)
# An artificial score that is read from its points keeps only a whole percentage.
_OF_A_TOP = Fraction(1, 200)


def unexplained_lines(facts: SessionFacts, points: LinePoints) -> list[str]:
    """A warning for each line whose printed points we cannot reproduce."""
    printed = {
        line: figures
        for line in facts.lines
        if (figures := points.get((line.board, line.ns, line.ew)))
        # Two zeros are points only at IMPs. Elsewhere they fill the columns.
        and (any(figures) or (line.counts and not facts.rules.scoring.has_percentages))
    }
    if not printed:
        return []
    whole = all(each is None or each == int(each) for both in printed.values() for each in both)
    ours: dict[Line, ScoredLine] = {}
    misses: dict[int, list[Line]] = {}  # of each board, under the rules that suit it best
    for rules in nearest_first(facts.rules, facts.rules.scoring.line_variants(facts)):
        for board, lines in score_session(replace(facts, rules=rules)).by_board.items():
            missed = [
                scored
                for scored in lines
                if scored.line in printed and not _fits(scored, printed[scored.line], rules, whole)
            ]
            if board not in misses or len(missed) < len(misses[board]):
                misses[board] = [scored.line for scored in missed]
                ours |= {scored.line: scored for scored in missed}
        if not any(misses.values()):
            break
    return [
        _warning(facts, line, figures, ours.get(line))
        for line, figures in printed.items()
        if not line.counts or line in misses[line.board]
    ]


def _fits(scored: ScoredLine, printed: Printed, rules: Rules, whole: bool) -> bool:
    slack = Fraction(1, 2) if whole else _ROUNDING
    if scored.line.ruling:
        slack += (scored.ns_top or 0) * _OF_A_TOP
    sides = [
        (scored.points(side), Fraction(figure))
        for side, figure in zip(Side, printed, strict=True)
        if figure is not None and scored.line.counts_for(side)
    ]
    # A win is worth 2 matchpoints in Europe and 1 in North America.
    for win in [2, 1] if rules.scoring.has_percentages else [rules.points_per_win]:
        unit = Fraction(win, rules.points_per_win)
        if all(abs(ours * unit - theirs) <= slack for ours, theirs in sides):
            return True
    return False


def _warning(facts: SessionFacts, line: Line, printed: Printed, ours: ScoredLine | None) -> str:
    unit = facts.rules.scoring.unit
    sides = [side for side, figure in zip(Side, printed, strict=True) if figure is not None]
    theirs = _listed([figure for figure in printed if figure is not None])
    verdict = "the line has no score here"
    if ours:
        score = line.ruling or line.result.score
        earned = _listed([ours.points(side) for side in sides])
        verdict = f"its score of {score} earns {earned}. The score stands"
    return (
        f"Board {line.board}, {facts.label(line.ns)} v {facts.label(line.ew)}: "
        f"the file gives {theirs} {unit}, but {verdict}."
    )


def _listed(figures: Sequence[Decimal | Fraction]) -> str:
    return " and ".join(short(Fraction(figure)) for figure in figures)
