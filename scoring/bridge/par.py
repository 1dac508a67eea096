"""Par: where the auction ends when both sides can see all the cards.

A contract that makes is played undoubled, and one that fails is doubled.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from scoring.bridge.contracts import ALL_CONTRACTS, Contract, Strain
from scoring.bridge.deal import Deal
from scoring.bridge.facts import BoardFacts
from scoring.bridge.points import declarer_score
from scoring.bridge.seats import SEATS, Side

_BIDS = [contract for contract in ALL_CONTRACTS if not contract.doubles]  # lowest first


class ParContract(NamedTuple):
    contract: Contract
    by: str  # a seat, or a side if either partner will do
    tricks: int

    @property
    def outcome(self) -> str:
        return self.contract.outcome(self.tricks).strip("=").replace("-", "−")


@dataclass(frozen=True, slots=True)
class Par:
    score: int  # signed for North-South
    contracts: tuple[ParContract, ...]  # the lowest in each strain; none if it is passed out


def par_of(deal: Deal, board: BoardFacts) -> Par | None:
    """None until the deal has its double-dummy table. Within, a score is for the side named."""
    if deal.tricks is None:
        return None
    played = {side: [_played(deal, side, bid) for bid in _BIDS] for side in Side}
    scores = {
        side: [
            declarer_score(end.contract, end.tricks, board.vulnerability.covers(side))
            for end in played[side]
        ]
        for side in Side
    }

    @cache
    def worth(side: Side, bid: int) -> int:
        """To the side that bids it, once the opponents have passed or bid on as suits them."""
        overcalls = range(bid + 1, len(_BIDS))
        return min([scores[side][bid], *(-worth(side.other, higher) for higher in overcalls)])

    # Each player in turn may open or pass. Working back from the last leaves the dealer's choice.
    opener, score = board.dealer.side, 0
    for side in (opener.other, opener) * 2:
        score = max(-score, *(worth(side, bid) for bid in range(len(_BIDS))))
    score *= opener.sign

    ends: dict[Strain, ParContract] = {}
    for side in Side:
        own = score * side.sign
        # The final contract must shut out every bid that would pay the opponents better.
        threats = [bid for bid, theirs in enumerate(scores[side.other]) if theirs > -own]
        if own > 0 or (own and threats):
            for bid in range(max(threats, default=0) + (own < 0), len(_BIDS)):
                if scores[side][bid] == worth(side, bid) == own:
                    ends.setdefault(_BIDS[bid].strain, played[side][bid])
    return Par(score, tuple(ends.values()))


def _played(deal: Deal, side: Side, bid: Contract) -> ParContract:
    tricks = {seat: deal.makeable(seat, bid.strain) or 0 for seat in SEATS if seat.side is side}
    most = max(tricks.values())
    declarers = "".join(seat for seat in tricks if tricks[seat] == most)
    return ParContract(Contract(bid.level, bid.strain, int(most < bid.target)), declarers, most)
