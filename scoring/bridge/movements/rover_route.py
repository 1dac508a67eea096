"""Which table a rover visits in each round. It never plays a board twice, or displaces a pair
twice. It meets a pair again, or sits out, only if no other route is found."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from scoring.bridge.movements.movement import Seating

# From round 2, where two or three divides the number of tables and so spoils the usual steps.
_ROUTES = {
    6: "2 4 1 3",
    9: "2 4 6 9 3 5 7 8",
    12: "2 4 6 12 9 7 5 3 8 10",
    15: "2 4 6 8 10 13 15 3 5 7 9 11 12 14",
    18: "2 4 6 18 14 17 11 7 8 16 9 1 3 15 10 12",
    21: "2 4 14 16 8 10 7 18 1 5 17 11 9 19 3 13 15 12 6 20",
    24: "2 4 6 19 17 20 5 3 16 18 8 9 24 15 1 22 7 23 12 14 21 10",
    27: "2 4 6 8 20 23 16 24 5 9 17 12 7 1 22 11 14 26 3 25 19 13 15 10 18 27",
    30: "2 4 17 8 30 22 1 23 14 9 7 18 16 25 6 10 27 29 3 12 20 5 11 13 15 19 28 26",
}
_EFFORT = 600  # seats tried, before a search gives up and asks for less

Seats = Mapping[int, Sequence[Seating]]  # by round


def usual_route(tables: int) -> dict[int, int]:
    """By round: table 2 and then up two tables a round, or three when East-West skip."""
    if tables in _ROUTES:
        route = [*map(int, _ROUTES[tables].split())]
    elif tables % 2:
        route = [*range(2, tables, 2), *range(1, tables - 1, 2)]
    else:
        route = [*range(2, tables - 1, 2), *range(3, tables, 2)]
    return dict(enumerate(route, 2))


def route_among(seats: Seats, wished: Mapping[int, int]) -> list[Seating]:
    """The wished tables if they will do. The seatings are not arrow switched."""
    usual = [row for round_ in seats for row in seats[round_] if row.table == wished.get(round_)]
    boards = [board for row in usual for board in row.boards]
    if len({row.table for row in usual}) == len(seats) and len(set(boards)) == len(boards):
        return usual
    seats = {
        round_: sorted(rows, key=lambda row: row.table != wished.get(row.round))
        for round_, rows in seats.items()
        if rows
    }
    for rests in range(len(seats)):
        for repeats in (0, 1, 2, len(seats)):
            with suppress(_Tired):
                if found := _Search().run(seats, [], repeats, rests):
                    return sorted(found)
    return []


class _Tired(Exception):
    pass


class _Search:
    def __init__(self) -> None:
        self.effort = _EFFORT

    def run(self, seats: Seats, route: list[Seating], repeats: int, rests: int) -> list[Seating]:
        """Depth first, starting from the round with the fewest seats left."""
        if not seats:
            return route
        self.effort -= 1
        if not self.effort:
            raise _Tired
        met = {row.ew for row in route}
        if not repeats:
            seats = {at: [row for row in rows if row.ew not in met] for at, rows in seats.items()}
        round_ = min(seats, key=lambda at: len(seats[at]))
        later = {at: rows for at, rows in seats.items() if at != round_}
        for seat in sorted(seats[round_], key=lambda row: row.ew in met):
            played = set(seat.boards)
            left = {
                at: [r for r in rows if r.table != seat.table and played.isdisjoint(r.boards)]
                for at, rows in later.items()
            }
            if found := self.run(left, [*route, seat], repeats - (seat.ew in met), rests):
                return found
        return self.run(later, route, repeats, rests - 1) if rests else []
