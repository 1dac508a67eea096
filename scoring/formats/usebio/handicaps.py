"""Each pair's HANDICAP. Programs differ in how much of it counts, and in whether it is in the
PERCENTAGE already, so the published figures settle both."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from scoring.bridge.engine import score_session
from scoring.bridge.facts import PairKey, SessionFacts
from scoring.bridge.handicaps import GIVEN_IN_A_FILE
from scoring.formats.details import optional
from scoring.formats.handicaps import parse_handicap
from scoring.formats.usebio.document import Node

# The share of a handicap that a percentage may include. New Zealand's Scorer adds half.
_SHARES = {
    Fraction(0): "They are taken as percentage points to add to its percentages.",
    Fraction(1): "Its percentages include them, and so do the net results here.",
    Fraction(1, 2): "Its percentages include half of each, so each is halved here.",
}


def read_handicaps(nodes: Mapping[PairKey, Node], warnings: list[str]) -> dict[PairKey, Fraction]:
    handicaps = {}
    for key, node in nodes.items():
        with optional("The handicap", warnings), node.place():
            if node["HANDICAP"]:
                handicaps[key] = parse_handicap(node["HANDICAP"])
    return handicaps


def with_handicaps(
    facts: SessionFacts, handicaps: Mapping[PairKey, Fraction], method: str
) -> SessionFacts:
    pairs = tuple(replace(pair, handicap=handicaps.get(pair.key)) for pair in facts.pairs)
    return replace(facts, pairs=pairs, handicap_method=method)


def with_foreign_handicaps(
    facts: SessionFacts,
    handicaps: Mapping[PairKey, Fraction],
    published: Mapping[PairKey, Decimal],
    warnings: list[str],
) -> tuple[SessionFacts, bool]:
    """Also says whether the published percentages include them."""
    if not any(handicaps.values()):
        return facts, False
    if not facts.rules.scoring.has_percentages:
        return with_handicaps(facts, handicaps, GIVEN_IN_A_FILE), False
    gaps = {
        standing.pair: Fraction(published[standing.pair]) - standing.percent
        for standing in score_session(facts).standings
        if standing.pair in published and standing.percent is not None
    }

    def unexplained(share: Fraction) -> Fraction:
        return Fraction(sum(abs(gap - share * handicaps.get(key, 0)) for key, gap in gaps.items()))

    included = min(_SHARES, key=unexplained)
    warnings.append(f"The file gives handicaps. {_SHARES[included]}")
    counted = {key: handicap * (included or 1) for key, handicap in handicaps.items()}
    return with_handicaps(facts, counted, GIVEN_IN_A_FILE), bool(included)
