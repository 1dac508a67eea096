"""Balance: how evenly each player's score depends on each other player's. 0 is perfect."""

from itertools import combinations
from statistics import pstdev

from scoring.bridge.grouped import grouped
from scoring.bridge.movements.individual.seating import Individual


def individual_balance(movement: Individual) -> float:
    """The standard deviation of the competition between every two players.

    On each set it is +1 the same way and -1 opposite ways, as for pairs. At one table it is the
    number of the set's other plays: plus for opponents, and minus for partners.
    """
    sums = dict.fromkeys(combinations(movement.everyone, 2), 0)
    for rows in grouped(movement.seatings, lambda row: row.boards).values():
        seats = sorted(
            (player, way, play)
            for play, row in enumerate(rows)
            for player, way in zip(row.players, (1, 1, -1, -1), strict=True)
        )
        for (one, way, play), (other, other_way, other_play) in combinations(seats, 2):
            sums[one, other] += way * other_way * (1 - len(rows) if play == other_play else 1)
    return pstdev(sums.values())
