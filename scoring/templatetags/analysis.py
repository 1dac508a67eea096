"""The figures of “Where the points went”."""

from fractions import Fraction

from django import template

from scoring.bridge.analysis.boards import Gap
from scoring.bridge.analysis.split import Tally
from scoring.bridge.figures import counted, fixed

register = template.Library()


@register.filter
def against_field(tally: Tally) -> str:
    return "–" if tally.figure is None else tally.scoring.show_figure(tally.figure)


@register.filter
def signed_tricks(tricks: Fraction) -> str:
    size = fixed(abs(tricks))
    return size if not float(size) else ("+" if tricks > 0 else "−") + size


@register.filter
def whole_percent(percent: Fraction) -> str:
    return f"{int(percent + Fraction(1, 2))}%"


@register.filter
def gap_words(gaps: list[tuple[Gap, int]]) -> str:
    return ", ".join(f"{counted(count, 'board')} {gap}" for gap, count in gaps)
