"""Checking our figures against those that a file publishes, and finding the rules behind them."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from scoring.bridge.facts import PairKey, SessionFacts
from scoring.bridge.rules import Rules


@dataclass(frozen=True)
class Proof:
    rules: Rules
    summary: str  # “All 17 percentages match, with each board rounded to 0.1.”
    differences: tuple[str, ...] = ()


def prove(facts: SessionFacts, published: Mapping[PairKey, Decimal], *, search: bool) -> Proof:
    return Proof(facts.rules, "The published figures were not compared.")
