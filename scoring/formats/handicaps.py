"""A pair's handicap as files hold it: percentage points to add."""

import re
from fractions import Fraction

from scoring.bridge.facts import PairFacts, SessionFacts
from scoring.bridge.figures import rounded, short
from scoring.bridge.refusal import Refusal
from scoring.formats.numerals import plain_signs

_LARGEST = 100
_PLACES = 4
_FIGURE = r"[-+]?(?:[0-9]{1,3}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})(?:[Ee][-+]?[0-9]{1,2})?"


def parse_handicap(text: str) -> Fraction:
    """Reads `2.5`, `+2,5`, `-3%` and `2.5E+00`, and `(3)` and `3-` as a spreadsheet's minus."""
    plain = plain_signs(text).replace(" ", "").replace("%", "")
    plain = re.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", plain)
    if re.fullmatch(_FIGURE, plain):
        handicap = round(Fraction(plain.replace(",", ".")), _PLACES)
        if abs(handicap) <= _LARGEST:
            return handicap
    raise Refusal(
        f"“{text}” is not a handicap, in percentage points from -{_LARGEST} to {_LARGEST}."
    )


def parse_typed_handicap(text: str) -> Fraction:
    """To 0.01, so that any whole percentage of it is still exact in a file."""
    return rounded(parse_handicap(text), 2)


def has_handicaps(facts: SessionFacts) -> bool:
    """A session whose method was changed to IMPs keeps its handicaps, and does not use them."""
    return bool(facts.handicap_method) and facts.rules.scoring.has_percentages


def handicap_of(pair: PairFacts, facts: SessionFacts) -> Fraction | None:
    return pair.handicap if has_handicaps(facts) else None


def handicap_text(pair: PairFacts, facts: SessionFacts) -> str:
    handicap = handicap_of(pair, facts)
    return "" if handicap is None else short(handicap, _PLACES)
