"""Mitchells: North-South stay, East-West move up a table, and the boards move down."""

from scoring.bridge.facts import PairLine
from scoring.bridge.movements.movement import Movement, Seating, board_set, pair
from scoring.bridge.refusal import Refusal


def most_rounds(tables: int) -> int:
    return tables if tables % 2 else tables - 1


def mitchell(tables: int, rounds: int, boards_per_round: int) -> Movement:
    """With even tables, East-West skip a table halfway, or they would meet their boards again."""
    if rounds > most_rounds(tables):
        raise Refusal(
            f"A Mitchell of {tables} tables has at most {most_rounds(tables)} rounds, not {rounds}."
        )
    skip_from = rounds if tables % 2 else tables // 2
    seatings = tuple(
        Seating(
            round=round_ + 1,
            table=table + 1,
            ns=pair(table + 1, PairLine.NS),
            ew=pair((table - round_ - (round_ >= skip_from)) % tables + 1, PairLine.EW),
            boards=board_set((table + round_) % tables, boards_per_round),
        )
        for round_ in range(rounds)
        for table in range(tables)
    )
    return Movement("Skip Mitchell" if skip_from < rounds else "Mitchell", seatings, winners=2)
