"""The draw never makes a rematch, but a director may, so one is accepted with a warning."""

from collections.abc import Iterator

from scoring.bridge.facts import EntrantKey
from scoring.bridge.results import Results


def rematch_warnings(results: Results) -> Iterator[str]:
    first_met: dict[frozenset[EntrantKey], int] = {}
    for match in results.matches:
        if match.round and len(match.sides) == 2:
            earlier = first_met.setdefault(frozenset(match.sides), match.round)
            if earlier != match.round:
                name = results.facts.match_words(match.round, match.sides)
                yield f"{name}: This is a rematch of round {earlier}. It stands."
