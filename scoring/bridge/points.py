"""What a contract scores (Law 77)."""

from functools import cache

from scoring.bridge.contracts import ALL_CONTRACTS, Contract, Strain
from scoring.bridge.seats import Seat, Side, Vulnerability

GAME = 100


def score_items(contract: Contract, tricks: int, vulnerable: bool) -> list[tuple[str, int]]:
    """Each entry of the scoring table that applies, named, and signed for declarer."""
    extra = tricks - contract.target
    if extra < 0:
        costs = _undertrick_costs(-extra, contract.doubles, vulnerable)
        return [(f"Undertrick {number}", -cost) for number, cost in enumerate(costs, 1)]

    per_trick = 20 if contract.strain in (Strain.CLUBS, Strain.DIAMONDS) else 30
    first_trick_extra = 10 if contract.strain is Strain.NOTRUMP else 0
    bid = (per_trick * contract.level + first_trick_extra) * (1, 2, 4)[contract.doubles]
    per_overtrick = contract.doubles * (200 if vulnerable else 100) or per_trick
    slams = {6: 750, 7: 1500} if vulnerable else {6: 500, 7: 1000}
    items = [
        ("Tricks bid and made", bid),
        ("Overtricks", extra * per_overtrick),
        ("Game bonus", 500 if vulnerable else 300) if bid >= GAME else ("Part-score bonus", 50),
        ("Slam bonus", slams.get(contract.level, 0)),
        (f"For making it {'re' * (contract.doubles - 1)}doubled", 50 * contract.doubles),
    ]
    return [item for item in items if item[1]]


def _undertrick_costs(down: int, doubles: int, vulnerable: bool) -> list[int]:
    if not doubles:
        return [100 if vulnerable else 50] * down
    doubled = ([200] if vulnerable else [100, 200, 200]) + [300] * down
    return [doubles * cost for cost in doubled[:down]]


def declarer_score(contract: Contract, tricks: int, vulnerable: bool) -> int:
    return sum(points for _, points in score_items(contract, tricks, vulnerable))


def ns_score(contract: Contract, declarer: Seat, tricks: int, vulnerability: Vulnerability) -> int:
    side = declarer.side
    return side.sign * declarer_score(contract, tricks, vulnerability.covers(side))


@cache
def possible_scores(vulnerability: Vulnerability) -> frozenset[int]:
    """Every score, signed for North-South, that a board can give. Zero is a pass-out."""
    return frozenset({0}).union(
        side.sign * declarer_score(contract, tricks, vulnerability.covers(side))
        for side in Side
        for contract in ALL_CONTRACTS
        for tricks in range(14)
    )
