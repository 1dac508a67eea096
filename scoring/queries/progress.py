"""How far a session has got."""

from dataclasses import dataclass

from scoring.bridge.facts import SessionFacts


@dataclass(frozen=True)
class Progress:
    entered: int
    missing: int
    pairs: int
    unnamed: int


def progress_of(facts: SessionFacts) -> Progress:
    missing = sum(line.is_blank for line in facts.lines)
    unnamed = sum(len(pair.players) < 2 for pair in facts.pairs)
    return Progress(len(facts.lines) - missing, missing, len(facts.pairs), unnamed)
