"""Mitchells: North-South stay, East-West move up a table, and the boards move down.

Tables, rounds, pairs and sets of boards count from 0 in the formulas here.
"""

from collections.abc import Callable

from scoring.bridge.facts import PairKey, PairLine
from scoring.bridge.figures import counted
from scoring.bridge.movements.movement import Movement, Seating, board_set, pair
from scoring.bridge.refusal import Refusal


def most_rounds(tables: int) -> int:
    return tables if tables % 2 else tables - 1


def mitchell(tables: int, rounds: int, boards_per_round: int) -> Movement:
    """With even tables, East-West skip a table halfway, or they would meet their boards again."""
    if rounds > most_rounds(tables):
        most = counted(most_rounds(tables), "round")
        raise Refusal(f"A Mitchell of {tables} tables has at most {most}, not {rounds}.")
    skip_from = rounds if tables % 2 else tables // 2
    seatings = _seatings(
        tables, rounds, boards_per_round, skip_from, lambda table, round_: (table + round_) % tables
    )
    return Movement("Skip Mitchell" if skip_from < rounds else "Mitchell", seatings, winners=2)


def share_and_relay(tables: int, rounds: int, boards_per_round: int) -> Movement:
    """For even tables. The first and the last share, and a set rests halfway down the room."""

    def set_at(table: int, round_: int) -> int:
        return (table + round_ + (table >= tables // 2)) % tables

    seatings = _seatings(tables, rounds, boards_per_round, rounds, set_at)
    return Movement("Share and relay Mitchell", seatings, winners=2)


def web(tables: int, rounds: int, boards_per_round: int) -> Movement:
    """Each half of the web has its own copy, so everyone plays every board.

    With odd tables, the first play a plain Mitchell on a third copy, one table for each round,
    which must be odd. That leaves an even web.
    """
    plain = rounds if tables % 2 else 0
    width = tables - plain

    def set_at(table: int, round_: int) -> int:
        place = table - plain
        return (table + round_ if place < width // 2 else width - 2 - place - round_) % rounds

    skip_from = rounds if rounds % 2 else rounds // 2
    seatings = _seatings(tables, rounds, boards_per_round, skip_from, set_at)
    return Movement("Web Mitchell", seatings, winners=2, copies=3 if plain else 2)


def hesitation(tables: int, rounds: int, boards_per_round: int) -> Movement:
    """Moving pairs stay a second round at the last table, as North-South.

    A set rests halfway down the room. With even tables two do, and the end tables share.
    """
    places = tables + 1
    resting = 1 if tables % 2 else 2

    def set_at(table: int, round_: int) -> int:
        return (table + round_ + resting * (table >= tables // 2)) % places

    def moving(place: int, round_: int) -> PairKey:
        # The pair that starts North-South at the last table takes that table's number.
        return pair(tables + (place - round_ + 1) % places)

    seatings = tuple(
        Seating(
            round=round_ + 1,
            table=table + 1,
            ns=moving(tables, round_) if table == tables - 1 else pair(table + 1),
            ew=moving(table, round_),
            boards=board_set(set_at(table, round_), boards_per_round),
        )
        for round_ in range(rounds)
        for table in range(tables)
    )
    # Pairs already play both ways at the last table, and switching it too worsens the balance.
    return Movement("Hesitation Mitchell", seatings, winners=1, pivot_table=tables)


def _seatings(
    tables: int,
    rounds: int,
    boards_per_round: int,
    skip_from: int,
    set_at: Callable[[int, int], int],
) -> tuple[Seating, ...]:
    return tuple(
        Seating(
            round=round_ + 1,
            table=table + 1,
            ns=pair(table + 1, PairLine.NS),
            ew=pair((table - round_ - (round_ >= skip_from)) % tables + 1, PairLine.EW),
            boards=board_set(set_at(table, round_), boards_per_round),
        )
        for round_ in range(rounds)
        for table in range(tables)
    )
