"""Few files record a bye. Its side is simply missing from the round."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from scoring.bridge.facts import SessionFacts
from scoring.bridge.grouped import grouped
from scoring.bridge.matches import Match, MatchState


def with_byes(facts: SessionFacts, matches: Sequence[Match], points: Fraction) -> list[Match]:
    """Adds a bye, worth `points`, to each round that has begun and leaves out just one side."""
    if facts.rules.lists_byes:
        return sorted(matches, key=lambda match: match.round or 0)
    rounds = grouped((match for match in matches if match.round), lambda match: match.round)
    # A long triangle's matches may be listed under either of its rounds, and that is no bye.
    halves_filled = Counter(
        side for match in matches for side in match.sides * (1 if match.is_half else 2)
    )
    byes, is_odd = [], len(facts.entrant_by_key) % 2
    for number, drawn in sorted(rounds.items()):
        missing = facts.entrant_by_key.keys() - {side for match in drawn for side in match.sides}
        if is_odd and len(missing) == 1 and any(map(has_begun, drawn)):
            side = missing.pop()
            if halves_filled[side] + 2 <= 2 * len(rounds):
                halves_filled[side] += 2
                byes.append(Match(number, (side,), MatchState.BYE, (points,)))
    return sorted([*matches, *byes], key=lambda match: match.round or 0)


def has_begun(match: Match) -> bool:
    return match.state in (MatchState.INCOMPLETE, MatchState.COMPLETE)
