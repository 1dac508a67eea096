"""Adding, correcting and removing boards."""

from collections.abc import Collection

from scoring.actions.sections import ensure_boards
from scoring.bridge.movements.movement import number_ranges
from scoring.bridge.refusal import Refusal
from scoring.models import Board, ClubSession, User, editing


def add_boards(session: ClubSession, user: User | None, numbers: Collection[int]) -> None:
    summary = f"Added board{'s' * (len(numbers) > 1)} {number_ranges(numbers)}"
    with editing(session, user, summary):
        if taken := session.boards.filter(number__in=numbers).first():
            raise Refusal(f"There is a board {taken.number} already.")
        ensure_boards(session, numbers)


def change_board(
    board: Board, user: User | None, *, number: int, dealer: str = "", vulnerability: str = ""
) -> None:
    """A blank dealer or vulnerability is the usual one for the board's number.

    Scores that came from contracts follow the new vulnerability. Scores typed as such stay.
    """
    with editing(board.session, user, f"Changed board {board.number}"):
        if board.session.boards.filter(number=number).exclude(pk=board.pk).exists():
            raise Refusal(f"There is a board {number} already.")
        board.refresh_from_db()
        was = board.facts.vulnerability
        board.number, board.dealer, board.vulnerability = number, dealer, vulnerability
        board.save()
        for row in board.rows.exclude(contract="").exclude(score=None):
            if row.result.contract_score(was) == row.score:
                row.score = row.result.contract_score(board.facts.vulnerability)
                row.save()


def remove_board(board: Board, user: User | None) -> None:
    with editing(board.session, user, f"Removed board {board.number}"):
        board.delete()
