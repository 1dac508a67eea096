"""The pairs of a teams event, each against every other table on its boards. It decides nothing."""

from collections import Counter
from dataclasses import replace

from scoring.bridge.events.base import ScorePairs
from scoring.bridge.facts import Line, SessionFacts
from scoring.bridge.ranking import Card, Standing, rank_on_points
from scoring.bridge.results import ScoredLine
from scoring.bridge.rules import Method, Scheme
from scoring.bridge.teams.contests import teams_on


def side_list(
    facts: SessionFacts, score_pairs: ScorePairs
) -> tuple[tuple[ScoredLine, ...], tuple[Standing, ...]]:
    """Totals are not factored, since a team's pairs take turns to sit out."""
    method = facts.rules.method if facts.rules.at_imps else Method.CROSS_IMPS
    rules = replace(facts.rules, method=method, winners=1, masterpoints=Scheme.NONE)
    apart = _with_fresh_deals_apart(facts)
    pairs = score_pairs(replace(facts, rules=rules, lines=apart))
    original = {id(each): line for each, line in zip(apart, facts.lines, strict=True)}
    lines = tuple(scored._replace(line=original[id(scored.line)]) for scored in pairs.lines)
    cards = [
        Card(each.pair, each.boards, each.points / (each.boards if per_board else 1), None)
        for each in pairs.standings
        for per_board in [rules.imps_per_board and each.boards]
    ]
    return lines, rank_on_points(cards, {card.pair for card in cards if card.boards})


def _with_fresh_deals_apart(facts: SessionFacts) -> tuple[Line, ...]:
    """A number that a team plays at more than two tables was dealt afresh for each round."""
    tables = Counter(
        (line.board, team) for line in facts.lines if line.counts for team in teams_on(line, facts)
    )
    redealt = {board for (board, _), count in tables.items() if count > 2}
    groups: dict[tuple[int | None, int], int] = {}
    return tuple(
        line._replace(foul_group=groups.setdefault((line.round, line.foul_group), len(groups) + 1))
        if line.board in redealt
        else line
        for line in facts.lines
    )
