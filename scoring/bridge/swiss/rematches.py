"""The draw never makes a rematch, but a director may, so one is accepted with a warning."""

from collections.abc import Iterator

from scoring.bridge.facts import EntrantKey
from scoring.bridge.matches import Match
from scoring.bridge.results import Results


def rematches(results: Results) -> Iterator[tuple[Match, int]]:
    """Each with the round in which its sides first met."""
    first_met: dict[frozenset[EntrantKey], int] = {}
    for match in results.matches:
        if match.round and len(match.sides) == 2:
            earlier = first_met.setdefault(frozenset(match.sides), match.round)
            if earlier != match.round:
                yield match, earlier


def rematch_warnings(results: Results) -> Iterator[str]:
    for match, earlier in rematches(results):
        name = results.facts.match_words(match.round, match.sides)
        yield f"{name}: This is a rematch of round {earlier}. It stands."
