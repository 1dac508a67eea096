"""A match that was settled without its boards, as by its IMP totals, awaits no results."""

from collections.abc import Iterable
from dataclasses import replace

from scoring.bridge.facts import Fixture, Line, SessionFacts
from scoring.bridge.teams.contests import Contest, contests_of


def awaited(facts: SessionFacts) -> SessionFacts:
    """For counting what is missing, never for scoring.

    It lacks the blank lines of settled matches, and then any board that has no line.
    """
    if not any(map(_may_settle, facts.fixtures)):
        return facts
    due = set(_in_open_matches(facts))
    lines = tuple(line for line in facts.lines if not line.is_blank or line in due)
    in_play = {line.board for line in lines}
    boards = tuple(board for board in facts.boards if board.number in in_play)
    return replace(facts, lines=lines, boards=boards)


def settled_ids(facts: SessionFacts) -> set[int | None]:
    """Those of the blank lines that nobody need play."""
    return {line.id for line in facts.lines} - {line.id for line in awaited(facts).lines}


def _may_settle(fixture: Fixture) -> bool:
    is_ruled = fixture.points or fixture.at_fault is not None
    return len(fixture.sides) == 2 and bool(fixture.imps or is_ruled)


def _in_open_matches(facts: SessionFacts) -> Iterable[Line]:
    if facts.rules.event.kind.has_teams:
        contests = (each for each in contests_of(facts) if not _is_settled(each))
        return (line for each in contests for tables in each.boards for line in tables)
    awarded = {(each.round, frozenset(each.sides)) for each in facts.fixtures if each.points}
    return (ln for ln in facts.lines if (ln.round, frozenset((ln.ns, ln.ew))) not in awarded)


def _is_settled(contest: Contest) -> bool:
    fixture = contest.fixture
    played = sum(sum(line.counts for line in tables) == 2 for tables in contest.boards)
    is_void = fixture.at_fault is not None and 2 * played < contest.length
    return bool(fixture.imps or fixture.points or is_void)
