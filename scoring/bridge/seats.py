"""Seats, sides, and the dealer and vulnerability that a board's number gives (Law 2)."""

from enum import StrEnum
from typing import Self

from scoring.bridge.refusal import Refusal


class Side(StrEnum):
    NS = "NS"
    EW = "EW"

    @property
    def other(self) -> "Side":
        return Side.EW if self is Side.NS else Side.NS

    @property
    def sign(self) -> int:
        """Turns a score signed for North-South into this side's own, and back."""
        return 1 if self is Side.NS else -1

    @property
    def words(self) -> str:
        return "North-South" if self is Side.NS else "East-West"


class Seat(StrEnum):
    NORTH = "N"
    EAST = "E"
    SOUTH = "S"
    WEST = "W"

    @classmethod
    def parse(cls, text: str) -> Self:
        for seat in cls:
            if text.strip().upper() in (seat.value, seat.name):
                return seat
        raise Refusal(f"“{text}” is not a seat. Use N, E, S or W.")

    @property
    def side(self) -> Side:
        return Side.NS if self in (Seat.NORTH, Seat.SOUTH) else Side.EW

    @property
    def left(self) -> "Seat":
        """The next seat clockwise, which leads against this declarer."""
        return SEATS[(SEATS.index(self) + 1) % 4]

    @property
    def words(self) -> str:
        return self.name.title()


SEATS = tuple(Seat)


class Vulnerability(StrEnum):
    NONE = "None"
    NS = "NS"
    EW = "EW"
    BOTH = "Both"

    def covers(self, side: Side) -> bool:
        return self is Vulnerability.BOTH or self.value == side.value

    @property
    def words(self) -> str:
        """To go before “vulnerable”: “East-West”, “Neither”."""
        return {"None": "Neither", "Both": "Both"}.get(self) or Side(self).words

    @property
    def clause(self) -> str:
        """To follow “where”: “both sides are vulnerable”."""
        who = {"None": "neither side is", "Both": "both sides are"}.get(self)
        return f"{who or f'only {self.words} are'} vulnerable"


def dealer_of(board: int) -> Seat:
    return SEATS[(board - 1) % 4]


def vulnerability_of(board: int) -> Vulnerability:
    place = (board - 1) % 16
    return tuple(Vulnerability)[(place + place // 4) % 4]
