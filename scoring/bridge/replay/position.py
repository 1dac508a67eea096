"""A deal part of the way through its play (Law 44). `static/js/replay/play.js` follows suit."""

from dataclasses import dataclass, replace
from typing import Self

from scoring.bridge.cards import RANKS
from scoring.bridge.contracts import Strain
from scoring.bridge.deal import SUITS, Deal
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import SEATS, Seat


@dataclass(frozen=True, slots=True)
class Ending:
    """All that the rest of the play depends on, however it was reached."""

    hands: tuple[tuple[str, ...], ...]  # the cards still held, from North round
    strain: Strain
    leader: Seat
    trick: tuple[str, ...] = ()

    @property
    def turn(self) -> Seat:
        return self._after_leader(len(self.trick))

    @property
    def held(self) -> tuple[str, ...]:
        return self.hands[SEATS.index(self.turn)]

    @property
    def legal(self) -> tuple[str, ...]:
        following = (card for card in self.held if self.trick and card[0] == self.trick[0][0])
        return tuple(following) or self.held

    @property
    def pbn(self) -> str:
        return "N:" + " ".join(
            ".".join("".join(card[1] for card in hand if card[0] == suit) for suit in SUITS)
            for hand in self.hands
        )

    def after(self, card: str) -> Self:
        if card not in self.held:
            raise Refusal(f"It is {self.turn.words}’s turn, who does not hold “{card}”.")
        if card not in self.legal:
            raise Refusal(f"{self.turn.words} must follow suit, and cannot play {card}.")
        hands = tuple(tuple(each for each in hand if each != card) for hand in self.hands)
        trick = (*self.trick, card)
        if len(trick) < 4:
            return replace(self, hands=hands, trick=trick)
        best = max(trick, key=lambda c: (c[0] == self.strain, c[0] == trick[0][0], _height(c)))
        return replace(self, hands=hands, leader=self._after_leader(trick.index(best)), trick=())

    def _after_leader(self, places: int) -> Seat:
        return SEATS[(SEATS.index(self.leader) + places) % 4]


@dataclass(frozen=True, slots=True)
class Position:
    ending: Ending
    declarer: Seat
    won: int = 0  # by declarer's side

    @classmethod
    def of(cls, deal: Deal, strain: Strain, declarer: Seat, cards: str = "") -> Self:
        """`cards` have been played, and are run together: `SAS2S3S4HK`."""
        if len(cards) > 2 * 52:
            raise Refusal("A deal has only 52 cards.")
        hands = tuple(tuple(deal.cards(seat)) for seat in SEATS)
        ending, won = Ending(hands, strain, declarer.left), 0
        for at in range(0, len(cards), 2):
            ending = ending.after(cards[at : at + 2])
            won += not ending.trick and ending.leader.side is declarer.side
        return cls(ending, declarer, won)

    def declarers_total(self, tricks: int) -> int:
        """If the side whose turn it is takes so many of the rest, this trick included."""
        is_declaring = self.ending.turn.side is self.declarer.side
        return self.won + (tricks if is_declaring else len(self.ending.held) - tricks)


def _height(card: str) -> int:
    return -RANKS.index(card[1])
