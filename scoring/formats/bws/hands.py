"""HandRecord: the deals, where the scoring program sent them to the tables."""

from collections.abc import Sequence

from scoring.bridge.deal import Deal
from scoring.bridge.facts import MAX_BOARDS
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import SEATS
from scoring.formats.bws.row import Row

_SUITS = ("Spades", "Hearts", "Diamonds", "Clubs")


def deals_in(rows: Sequence[Row]) -> tuple[Deal, ...]:
    """Each section has its own copy. HandEvaluation is left alone: it may not hold every figure."""
    deals: dict[int, Deal] = {}
    for row in rows:
        hands = [[row.text(seat.words + suit) for suit in _SUITS] for seat in SEATS]
        if any(map(any, hands)):
            text = " ".join(".".join(hand).replace(" ", "") for hand in hands)
            deal = Deal.parse(row.serial("Board"), f"N:{text}")
            if deals.setdefault(deal.board, deal) != deal:
                raise Refusal(f"Board {deal.board} has two different deals.")
        if len(deals) > MAX_BOARDS:
            raise Refusal(f"They are over the limit of {MAX_BOARDS} boards.")
    return tuple(deals[board] for board in sorted(deals))
