"""From the points of each match to the entrants' totals and places."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil

from scoring.bridge.facts import EntrantKey, PairPenalty, SessionFacts
from scoring.bridge.matches import Match, MatchState
from scoring.bridge.ranking import Card, Standing, rank_on_points


def rank_on_matches(
    facts: SessionFacts,
    matches: Sequence[Match],
    boards_played: Mapping[EntrantKey, int],
    fine: Callable[[PairPenalty], Fraction],
) -> tuple[Standing, ...]:
    """An entrant has no place until one of its matches has points."""
    won: dict[EntrantKey, Fraction] = {}
    for match in matches:
        for side, points in zip(match.sides, match.points or (), strict=False):
            won[side] = won.get(side, 0) + points
    cards = []
    for key, entrant in facts.entrant_by_key.items():
        penalty = sum(map(fine, entrant.penalties), Fraction(0))
        points = won.get(key, 0) + entrant.carry_over - penalty
        boards = boards_played.get(key, 0)
        cards.append(Card(key, boards, points, None, penalty, ranked=entrant.ranked))
    rules = facts.rules
    standings = rules.event.kind.with_masterpoints(rank_on_points(cards, won), rules, facts.strata)
    for_wins = _for_wins(matches, rules.match_win_award)
    return tuple(
        replace(each, masterpoints=each.masterpoints + for_wins[each.pair]) if each.place else each
        for each in standings
    )


def _for_wins(matches: Sequence[Match], award: int) -> Counter[EntrantKey]:
    """A draw earns half, rounded up, and so does half a match. A bye earns nothing."""
    earned: Counter[EntrantKey] = Counter()
    for match in matches:
        if match.state is MatchState.COMPLETE and match.points:
            best = max(match.points)
            winners = [side for side in match.sides if match.points_of(side) == best]
            share = ceil(Fraction(award, len(winners) * (2 if match.is_half else 1)))
            earned.update(dict.fromkeys(winners, share))
    return earned
