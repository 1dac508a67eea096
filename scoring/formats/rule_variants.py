"""The other rules under which another program may have scored a session."""

from collections.abc import Iterable

from scoring.bridge.facts import SessionFacts
from scoring.bridge.rules import Rules


def for_totals(facts: SessionFacts) -> list[Rules]:
    return _nearest_first(facts.rules, facts.rules.scoring.total_variants(facts))


def for_lines(facts: SessionFacts) -> list[Rules]:
    return _nearest_first(facts.rules, facts.rules.scoring.line_variants(facts))


def _nearest_first(start: Rules, varied: Iterable[Rules]) -> list[Rules]:
    original = start.as_dict().items()
    return sorted(
        dict.fromkeys([start, *varied]), key=lambda rules: len(rules.as_dict().items() - original)
    )
