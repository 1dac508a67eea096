"""HandRecord: the deals, where the scoring program sent them to the tables."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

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
        if (deal := _deal(row)) and deals.setdefault(deal.board, deal) != deal:
            raise Refusal(f"Board {deal.board} has two different deals.")
        if len(deals) > MAX_BOARDS:
            raise Refusal(f"They are over the limit of {MAX_BOARDS} boards.")
    return tuple(deals[board] for board in sorted(deals))


def cards_by_section(rows: Sequence[Row]) -> dict[int, dict[int, Deal]]:
    """Faulty deals are passed over."""
    cards: dict[int, dict[int, Deal]] = defaultdict(dict)
    for row in rows:
        with suppress(Refusal):
            if deal := _deal(row):
                cards[row.number("Section")][deal.board] = deal
    return cards


def _deal(row: Row) -> Deal | None:
    hands = [[row.text(seat.words + suit) for suit in _SUITS] for seat in SEATS]
    if not any(map(any, hands)):
        return None
    text = " ".join(".".join(hand).replace(" ", "") for hand in hands)
    return Deal.parse(row.serial("Board"), f"N:{text}")
