"""A teams movement is a `Movement` in which team 3 is the pairs 3NS and 3EW.

Each team's North-South stay at the table of its number. A bye is a meeting with the missing pair.
"""

from scoring.bridge.facts import PairLine
from scoring.bridge.movements.movement import Movement, Seating, board_set, pair

WHIST, ROUND_ROBIN, HEAD_TO_HEAD = "American Whist", "Round robin", "Head-to-head"


def whist(teams: int, rounds: int, boards_per_round: int) -> Movement:
    """The last round completes the matches of the first, so a short one loses its middle."""
    moves = _whist_moves(teams)
    kept = moves[: rounds // 2] + moves[len(moves) - rounds // 2 :]
    seatings = tuple(
        _hosting(round_, at, (at + visitor) % teams, (at + set_) % teams, boards_per_round)
        for round_, (visitor, set_) in enumerate(kept)
        for at in range(teams)
    )
    return Movement(WHIST, seatings, winners=1)


def _whist_moves(teams: int) -> list[tuple[int, int]]:
    """For each round, how far a table's visitors and its set are ahead of its own number."""
    if teams % 2:
        return [(2 * round_, round_) for round_ in range(1, teams)]
    first_skip = -(-teams // 4)
    skips = ((r, r >= first_skip, r >= teams - first_skip) for r in range(1, teams - 1))
    return [(2 * round_ + first + second, round_ - 1 + second) for round_, first, second in skips]


def round_robin(teams: int, rounds: int, boards_per_round: int) -> Movement:
    """Every match of a round is on the same boards, and has its own copy of them."""
    circle = teams - 1 + teams % 2  # all but the last team, or all if the last is the bye

    def opponent(team: int, round_: int) -> int:
        if team == circle:
            return round_ % circle
        return circle if team == round_ % circle else (2 * round_ - team) % circle

    seatings = tuple(
        _hosting(round_, team, opponent(team, round_), round_, boards_per_round)
        for round_ in range(rounds)
        for team in range(teams)
    )
    return Movement(
        HEAD_TO_HEAD if teams == 2 else ROUND_ROBIN,
        seatings,
        winners=1,
        missing=pair(teams + 1, PairLine.EW) if teams % 2 else None,
        copies=teams // 2,
    )


def _hosting(round_: int, home: int, visitor: int, set_: int, boards_per_round: int) -> Seating:
    """All but the last count from 0."""
    ns, ew = pair(home + 1, PairLine.NS), pair(visitor + 1, PairLine.EW)
    return Seating(round_ + 1, home + 1, ns, ew, board_set(set_, boards_per_round))
