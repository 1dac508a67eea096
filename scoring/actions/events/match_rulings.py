"""A ruling on a whole match. It replaces the last, and overwrites no table's result."""

from fractions import Fraction

from scoring.actions.events.fixtures import fixture_of
from scoring.bridge.facts import EntrantKey, Line
from scoring.bridge.refusal import Refusal
from scoring.bridge.rulings import AVERAGE_MINUS, AVERAGE_PLUS, CANCELLED, Ruling
from scoring.bridge.teams.contests import teams_on
from scoring.models import ClubSession, Fixture, User, editing
from scoring.models.event_facts import blame_for
from scoring.queries.events.match_rulings import (
    AWARDED,
    CUT_SHORT,
    DirectedMatch,
    MatchRuling,
    directed_matches,
)
from scoring.queries.results import results_of


def rule_on_match(
    session: ClubSession, user: User | None, match_id: str, ruling: MatchRuling, reason: str
) -> None:
    with editing(session, user) as edit:
        match = _as_it_stands(session, match_id)
        edit.describe(f"{match.title}: ruled on the match: {reason}", "match.rule")
        if ruling == match.ruling == MatchRuling():
            return
        fixture = fixture_of(session, match.match.round, match.match.sides)
        earlier = [line for line in match.lines if line.ruling_reason in (AWARDED, CUT_SHORT)]
        _rule(session, dict.fromkeys(earlier), "")
        _store(fixture, match.sides, ruling)
        if ruling.points:
            _require_one_part(session, match)
        if ruling.points or ruling.is_cut_short:
            match = _as_it_stands(session, match_id)
            if ruling.points:
                _rule(session, _blanks_cancelled(match), AWARDED)
            else:
                _rule(session, _for_lost_boards(match, ruling.at_fault), CUT_SHORT)


def _as_it_stands(session: ClubSession, match_id: str) -> DirectedMatch:
    if found := directed_matches(results_of(session)).get(match_id):
        return found
    raise Refusal("Someone else has removed this match.")


def _store(fixture: Fixture, sides: list[EntrantKey], ruling: MatchRuling) -> None:
    sides = sorted(sides, key=lambda side: side.number != fixture.first)
    points = [ruling.points[side] for side in sides] if ruling.points else []
    fixture.first_points, fixture.second_points, *_ = *points, None, None
    fixture.blame = blame_for(sides, ruling.at_fault)
    leader, lead = ruling.carry_over or (sides[0], Fraction(0))
    fixture.carry_over = lead if leader == sides[0] else -lead
    fixture.save()


def _require_one_part(session: ClubSession, before: DirectedMatch) -> None:
    """Points for one part of a head-to-head would split it into several matches."""
    if len(results_of(session).matches) > len(before.results.matches):
        raise Refusal(
            "This match is played in several parts, so it cannot be given points outright. "
            "Adjust a board, or give a carry-over or a penalty."
        )


def _blanks_cancelled(match: DirectedMatch) -> dict[Line, Ruling | None]:
    """So that nobody waits for them."""
    return {line: CANCELLED for line in match.lines if line.is_blank}


def _for_lost_boards(
    match: DirectedMatch, at_fault: tuple[EntrantKey, ...] | None
) -> dict[Line, Ruling | None]:
    if match.match.is_void:  # its award is the engine's, from the fixture
        if at_fault is None:
            raise Refusal(
                "Under half of this match can be scored, so it is void. Say who is at fault."
            )
        if not match.match.length:
            raise Refusal("Nothing says how long this match was. Award its points instead.")
        return _blanks_cancelled(match)
    lost = [board for board in match.match.boards if board.imps is None]
    lines = [line for board in lost for line in board.lines if line.ruling is None]
    if not lines:
        raise Refusal("No board of this match is waiting for a result or a ruling.")
    if at_fault is None:
        return dict.fromkeys(lines, CANCELLED)

    def by_blame(line: Line) -> Ruling:
        teams = teams_on(line, match.results.facts)
        return Ruling.artificial(*(AVERAGE_MINUS if t in at_fault else AVERAGE_PLUS for t in teams))

    return {line: by_blame(line) for line in lines}


def _rule(session: ClubSession, rulings: dict[Line, Ruling | None], reason: str) -> None:
    by_id = {line.id: ruling for line, ruling in rulings.items()}
    for row in session.rows.filter(pk__in=by_id):
        row.ruling, row.ruling_reason = by_id[row.pk], reason
        row.save()
