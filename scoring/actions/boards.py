"""Adding, correcting and removing boards."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager

from scoring.actions.due_lines import lines_following
from scoring.actions.sections import ensure_boards
from scoring.bridge.movements.movement import number_ranges
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import Seat, Vulnerability
from scoring.models import Board, ClubSession, Section, User, editing
from scoring.models.incident import IncidentKind
from scoring.queries.night import boards_of


def add_boards(session: ClubSession, user: User | None, numbers: Collection[int]) -> None:
    summary = f"Added board{'s' * (len(numbers) > 1)} {number_ranges(numbers)}"
    with editing(session, user, summary, "board.add"):
        if taken := session.boards.filter(number__in=numbers).first():
            raise Refusal(f"There is a board {taken.number} already.")
        _add_with_planned_lines(session, numbers)


def restore_planned_board(session: ClubSession, user: User | None, number: int) -> None:
    """Brings back a board that was removed from the movement, without its results."""
    with editing(session, user, f"Brought back board {number}", "board.restore"):
        if session.incidents.filter(kind=IncidentKind.RENUMBERED, board__number=number).exists():
            raise Refusal(f"Another board has been renumbered {number}. Take that back first.")
        _add_with_planned_lines(session, [number])


def _add_with_planned_lines(session: ClubSession, numbers: Collection[int]) -> None:
    removals = session.incidents.filter(kind=IncidentKind.REMOVED, planned_board__in=numbers)
    with ExitStack() as following:
        for section in {removal.section for removal in removals}:
            following.enter_context(lines_following(section))
        removals.delete()
        ensure_boards(session, numbers)


def renumber_board(board: Board, user: User | None, number: int) -> None:
    summary = f"Renumbered board {board.number} as {number}"
    with editing(board.session, user, summary, "board.renumber"):
        if board.session.boards.filter(number=number).exclude(pk=board.pk).exists():
            raise Refusal(f"There is a board {number} already.")
        for section, planned in _planned_as(board):
            incident = section.incidents.filter(kind=IncidentKind.RENUMBERED, board=board)
            if planned == number:
                incident.delete()
            elif not incident.exists():
                _record(section, IncidentKind.RENUMBERED, planned, board)
        with _rescoring_contracts(board) as stored:
            stored.number = number


def _planned_as(board: Board) -> list[tuple[Section, int]]:
    """The number that each section's movement has for it."""
    renumbered = board.incidents.filter(kind=IncidentKind.RENUMBERED)
    found = {each.section: each.planned_board for each in renumbered if each.planned_board}
    for section in board.session.sections.all():
        for number, each in boards_of(section, section.movement).items():
            if each == board:
                found[section] = number
    return list(found.items())


def _record(section: Section, kind: IncidentKind, planned: int, board: Board | None = None) -> None:
    section.incidents.create(session=section.session, kind=kind, planned_board=planned, board=board)


def mark_board(
    board: Board, user: User | None, dealer: Seat, vulnerability: Vulnerability, reason: str
) -> None:
    """Law 2: a wrongly marked board is played as it is marked."""
    summary = f"Corrected the markings of board {board.number}: {reason}"
    with editing(board.session, user, summary, "board.mark"), _rescoring_contracts(board) as stored:
        stored.mark(dealer, vulnerability)


@contextmanager
def _rescoring_contracts(board: Board) -> Iterator[Board]:
    """Scores that came from contracts follow the vulnerability. Scores typed as such stay."""
    stored = Board.objects.get(pk=board.pk)
    was = stored.facts.vulnerability
    yield stored
    stored.save()
    now = stored.facts.vulnerability
    for row in stored.rows.exclude(contract="", stored_ruling=""):
        if row.score is not None and row.result.contract_score(was) == row.score:
            row.score = row.result.contract_score(now)
        if row.ruling and (followed := row.ruling.following(was, now)) != row.ruling:
            row.ruling = followed
        row.save()


def remove_board(board: Board, user: User | None) -> None:
    with editing(board.session, user, f"Removed board {board.number}", "board.remove"):
        for section, planned in _planned_as(board):
            _record(section, IncidentKind.REMOVED, planned)
        board.delete()
