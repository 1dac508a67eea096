"""The cards of one board, and what can be made on them with all four hands in view."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Self

from scoring.bridge.cards import RANKS, SUIT_SYMBOLS
from scoring.bridge.contracts import Strain
from scoring.bridge.figures import counted
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import SEATS, Seat

SUITS = tuple(SUIT_SYMBOLS)  # spades first
HIGH_CARD_POINTS = {"A": 4, "K": 3, "Q": 2, "J": 1}
_AS_LETTERS = str.maketrans({symbol: suit for suit, symbol in SUIT_SYMBOLS.items()})

Hand = tuple[str, ...]  # the ranks held in each of `SUITS`, high to low: ("AK2", "", ...)


@dataclass(frozen=True, slots=True)
class Deal:
    board: int
    hands: tuple[Hand, ...]  # North, East, South, West
    # Double-dummy tricks for each declarer from North round, each from clubs up to no trumps.
    tricks: tuple[int, ...] | None = None

    def __post_init__(self) -> None:
        cards = Counter(card for seat in SEATS for card in self.cards(seat))
        for card, count in cards.items():
            if card[1] not in RANKS or count > 1:
                fault = "is dealt twice" if count > 1 else "is not a card"
                raise Refusal(f"Board {self.board}: {card} {fault}.")
        for seat in SEATS:
            if (size := len(self.cards(seat))) != 13:
                held = counted(size, "card")
                raise Refusal(f"Board {self.board}: {seat.words} has {held}, not 13.")

    @classmethod
    def parse(cls, board: int, text: str, tricks: tuple[int, ...] | None = None) -> Self:
        """Reads `W:AK2.T98.7654.QJ3 ...`: a seat, then the four hands clockwise from it."""
        first, _, rest = text.strip().upper().replace("10", "T").partition(":")
        hands = [suits_in(hand) for hand in rest.split()]
        if first not in SEATS or [len(hand) for hand in hands] != [4] * 4:
            raise Refusal(f"Board {board}: the deal does not have four hands of four suits.")
        north = -SEATS.index(Seat(first))
        return cls(board, tuple(tuple(map(_in_order, hands[north + n])) for n in range(4)), tricks)

    def __str__(self) -> str:
        return "N:" + " ".join(".".join(hand) for hand in self.hands)

    def hand(self, seat: Seat) -> Hand:
        return self.hands[SEATS.index(seat)]

    def cards(self, seat: Seat) -> list[str]:
        holdings = zip(SUITS, self.hand(seat), strict=True)
        return [suit + rank for suit, ranks in holdings for rank in ranks]

    def points(self, seat: Seat) -> int:
        return sum(HIGH_CARD_POINTS.get(card[1], 0) for card in self.cards(seat))

    def makeable(self, declarer: Seat, strain: Strain) -> int | None:
        if self.tricks is None:
            return None
        return self.tricks[5 * SEATS.index(declarer) + tuple(Strain).index(strain)]


def suits_in(hand: str) -> list[str]:
    """The ranks in each suit of `AK2.T98.7654.QJ3`, or of `SAK2.HT98.D7654.CQJ3` in any order."""
    lettered = hand.translate(_AS_LETTERS)
    held = re.findall(r"([SHDC]):?([^SHDC.]*)", lettered)
    if not held or len(dict(held)) < len(held):
        return hand.split(".")
    if not re.search(r"(?:^|\.)[^SHDC.]", lettered):
        return [dict(held).get(suit, "") for suit in SUITS]
    # Only some suits carry their letter, so each must be in its usual place.
    parts = zip(lettered.split("."), chain(SUITS, repeat("")), strict=False)
    return [ranks.removeprefix(suit) for ranks, suit in parts]


def _in_order(ranks: str) -> str:
    return "".join(sorted(ranks.replace("-", ""), key=RANKS.find))
