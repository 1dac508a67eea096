"""Adding, correcting and removing boards."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from scoring.actions.sections import ensure_boards
from scoring.bridge.movements.movement import number_ranges
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import Seat, Vulnerability
from scoring.models import Board, ClubSession, User, editing


def add_boards(session: ClubSession, user: User | None, numbers: Collection[int]) -> None:
    summary = f"Added board{'s' * (len(numbers) > 1)} {number_ranges(numbers)}"
    with editing(session, user, summary):
        if taken := session.boards.filter(number__in=numbers).first():
            raise Refusal(f"There is a board {taken.number} already.")
        ensure_boards(session, numbers)


def renumber_board(board: Board, user: User | None, number: int) -> None:
    with editing(board.session, user, f"Renumbered board {board.number} as {number}"):
        if board.session.boards.filter(number=number).exclude(pk=board.pk).exists():
            raise Refusal(f"There is a board {number} already.")
        with _rescoring_contracts(board) as stored:
            stored.number = number


def mark_board(
    board: Board, user: User | None, dealer: Seat, vulnerability: Vulnerability, reason: str
) -> None:
    """Law 2: a wrongly marked board is played as it is marked."""
    summary = f"Corrected the markings of board {board.number}: {reason}"
    with editing(board.session, user, summary), _rescoring_contracts(board) as stored:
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
    with editing(board.session, user, f"Removed board {board.number}"):
        board.delete()
