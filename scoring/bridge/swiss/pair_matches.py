"""The matches of a Swiss pairs, from lines that have been compared across the whole room."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from scoring.bridge.facts import Figures, Fixture, Line, PairKey, SessionFacts
from scoring.bridge.grouped import grouped
from scoring.bridge.matches import Match, MatchState
from scoring.bridge.results import ScoredLine
from scoring.bridge.rules import Rules
from scoring.bridge.seats import Side
from scoring.bridge.victory_points.scale import (
    CONTINUOUS,
    EVEN_PERCENT,
    NO_SCALE,
    SWISS_PAIRS,
    VpScale,
)

Meeting = tuple[int | None, frozenset[PairKey]]  # a round, and the pairs in either order


def scale_of(rules: Rules) -> VpScale:
    if rules.vp:
        return VpScale.parse(rules.vp)
    return CONTINUOUS if rules.at_imps else SWISS_PAIRS


def bye_points(rules: Rules) -> Fraction:
    scale = scale_of(rules)
    shared = 100 if scale == NO_SCALE and not rules.at_imps else scale.shared
    return Fraction(shared * rules.bye_percent, 100)


def pair_matches(facts: SessionFacts, scored: Sequence[ScoredLine]) -> Iterator[Match]:
    lines = grouped(facts.lines, _meeting)
    counted = grouped(scored, lambda each: _meeting(each.line))
    fixtures = {(each.round, frozenset(each.sides)): each for each in facts.fixtures}
    for meeting, (first, *_) in lines.items():
        fixtures.setdefault(meeting, Fixture(first.round, (first.ns, first.ew)))
    lengths = _round_lengths(lines)
    for meeting, fixture in fixtures.items():
        length = facts.rules.match_boards or fixture.boards or lengths.get(fixture.round, 0)
        is_waiting = any(line.is_blank for line in lines.get(meeting, ()))
        match = _match(fixture, counted.get(meeting, []), is_waiting, length, facts.rules)
        yield replace(match, fixture=fixture)


def _meeting(line: Line) -> Meeting:
    return line.round, frozenset((line.ns, line.ew))


def _round_lengths(lines: Mapping[Meeting, list[Line]]) -> dict[int | None, int]:
    """A match that lost a board keeps the scale of the round's longest."""
    lengths: dict[int | None, int] = {}
    for (number, _), own in lines.items():
        lengths[number] = max(lengths.get(number, 0), len({line.board for line in own}))
    return lengths


def _match(
    fixture: Fixture, scored: list[ScoredLine], is_waiting: bool, length: int, rules: Rules
) -> Match:
    number, sides, points = fixture.round, fixture.sides, fixture.points
    if len(sides) == 1:
        return Match(number, sides, MatchState.BYE, points or (bye_points(rules),))
    if not scored:
        state = MatchState.COMPLETE if points else MatchState.UNPLAYED
        return Match(number, sides, state, points, length=length)

    figures = tuple(_figure(pair, scored, rules) for pair in sides)
    if not (points or is_waiting):
        points = _points(figures, length, rules)
    state = MatchState.COMPLETE if points else MatchState.INCOMPLETE
    net, percents = (figures, None) if rules.at_imps else (None, figures)
    note = "" if points else "It is incomplete and has no points: a board has no result yet."
    return Match(number, sides, state, points, net=net, length=length, percents=percents, note=note)


def _figure(pair: PairKey, scored: list[ScoredLine], rules: Rules) -> Fraction:
    """The pair's percentage for the match, or its IMPs."""
    total, top = Fraction(0), 0
    for each in scored:
        side = Side.NS if each.line.ns == pair else Side.EW
        if each.line.counts_for(side):
            total += each.points(side)
            top += each.top(side) or 0
    if rules.at_imps:
        return total
    return total * 100 / top if top else Fraction(EVEN_PERCENT)


def _points(figures: Figures, length: int, rules: Rules) -> Figures:
    scale = scale_of(rules)
    read = scale.for_imps if rules.at_imps else scale.for_percent
    return tuple(read(figure, length) for figure in figures)
