"""Strata as one piece of text, for a format with no place of its own for them."""

from scoring.bridge.facts import SessionFacts
from scoring.bridge.strata import parse_stratum, with_strata
from scoring.formats.details import optional


def strata_text(facts: SessionFacts) -> str:
    """`1NS=A;2NS=C`."""
    return ";".join(f"{facts.label(key)}={letter}" for key, letter in facts.strata.items())


def with_strata_text(facts: SessionFacts, text: str, warnings: list[str]) -> SessionFacts:
    if not text:
        return facts
    keys, given = {facts.label(key): key for key in facts.entrant_by_key}, {}
    for label, _, letter in (item.partition("=") for item in text.split(";")):
        with optional("It", warnings):
            if label in keys:
                given[keys[label]] = parse_stratum(letter)
    return with_strata(facts, given)
