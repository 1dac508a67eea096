"""The chances in a weighted score: `40%`, or `1/3` where no percentage is exact."""

import re
from collections.abc import Sequence
from fractions import Fraction

from scoring.bridge.figures import Number, rounded, short
from scoring.bridge.refusal import Refusal

MOST_OUTCOMES = 20
PLACES = 4
PERCENT = rf"[0-9]{{1,3}}(?:\.[0-9]{{1,{PLACES}}})? ?%"
FRACTION = r"[0-9]{1,2}/[1-9][0-9]?"


def weight_text(weight: Number) -> str:
    percent = weight * 100
    return f"{short(percent, PLACES)}%" if rounded(percent, PLACES) == percent else str(weight)


def parse_weight(text: str) -> Fraction:
    """With or without its percent sign."""
    compact = text.replace(" / ", "/").removesuffix("%").strip()
    if re.fullmatch(FRACTION, compact) and "%" not in text:
        return Fraction(compact)
    if re.fullmatch(rf"[-+]?(?=\.?[0-9])[0-9]{{0,3}}(?:\.[0-9]{{0,{PLACES}}})?", compact):
        return Fraction(compact) / 100
    raise Refusal(f"“{text}” is not a chance. Give a percentage like 40, or a fraction like 1/3.")


def evened(weights: Sequence[Fraction]) -> list[Fraction]:
    """Three of 33% or of 33.33% can only mean thirds."""
    if len(set(weights)) == 1:
        share = Fraction(100, len(weights))
        unit = Fraction(1, 10 ** len(short(weights[0] * 100, PLACES).partition(".")[2]))
        if abs(weights[0] * 100 - share) < unit:
            return [share / 100] * len(weights)
    return list(weights)


def check_count(outcomes: int) -> None:
    if outcomes > MOST_OUTCOMES:
        raise Refusal(f"A weighted score can have {MOST_OUTCOMES} parts at most, not {outcomes:,}.")
