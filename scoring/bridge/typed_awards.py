"""One side's award as a director types it, with each result written as in traveller entry."""

import re

from scoring.bridge import notation, weights
from scoring.bridge.refusal import Refusal
from scoring.bridge.rulings import Assigned, Award, parse_award
from scoring.bridge.seats import Side, Vulnerability
from scoring.bridge.table_result import TableResult

RESULT_HELP = "A contract such as 4S-1 N, or a score such as 420, or -50 for East-West."

_WEIGHT = rf"{weights.PERCENT}|{weights.FRACTION}(?= )"
_AVERAGES = {"A60": "A+", "A50": "A", "A40": "A-"}
_BARE_SCORE = re.compile(r"([-−–—+]?) ?([0-9]{1,9}) ?([-−–—]?) ?(!?)")


def read_result(text: str, context: notation.Context, side: Side = Side.NS) -> TableResult:
    """A real result. A bare score is signed for `side`."""
    if not text:
        raise Refusal("Give a result.")
    reading = notation.read(_turned(text, side), context)
    if isinstance(reading, notation.Question):
        options = " or ".join(_turned(choice.text, side) for choice in reading.choices)
        raise Refusal(f"{reading.words} Type {options}.")
    if reading.result.score is None:
        raise Refusal(f"“{text}” is not a score. {RESULT_HELP}")
    return reading.result


def read_award(typed: str, context: notation.Context, side: Side = Side.NS) -> Award:
    """A result, an average, `NP`, or weighted results: `40% 4S N + 60% -50`."""
    text = " ".join(typed.split())
    if text.upper().startswith(("A", "NP")) or re.fullmatch(weights.PERCENT, text):
        return parse_award(text)
    if not re.match(_WEIGHT, text):
        return Assigned.of([(1, read_result(text, context, side))])
    parts = re.split(rf"(?:^|\+ ?)({_WEIGHT})", text)[1:]
    weights.check_count(len(parts) // 2)
    chances = weights.evened([weights.parse_weight(weight) for weight in parts[::2]])
    results = (read_result(result.strip(), context, side) for result in parts[1::2])
    return Assigned.of(zip(chances, results, strict=True))


def result_text(result: TableResult, vulnerability: Vulnerability, side: Side = Side.NS) -> str:
    """What `read_result` reads back."""
    return _turned(notation.write(notation.Reading(result), vulnerability), side)


def award_text(award: Award, vulnerability: Vulnerability, side: Side = Side.NS) -> str:
    """What `read_award` reads back."""
    if not isinstance(award, Assigned):
        return _AVERAGES.get(str(award), str(award))
    return award.weighed(result_text(result, vulnerability, side) for _, result in award.results)


def _turned(text: str, side: Side) -> str:
    """East-West's own score as North-South's, or back again. A contract reads the same for both."""
    found = _BARE_SCORE.fullmatch(" ".join(text.split()))
    if side is Side.NS or not found or (found[1] and found[3]):
        return text
    is_loss = (found[1] or found[3]) not in ("", "+")
    return f"{'' if is_loss else '-'}{found[2]}{found[4]}"
