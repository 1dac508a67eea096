"""The deals in a file's HANDSET, wherever that sits."""

from scoring.bridge.deal import Deal
from scoring.bridge.facts import MAX_NUMBER
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import SEATS, Seat
from scoring.formats.details import optional
from scoring.formats.numerals import number_up_to
from scoring.formats.usebio import extras
from scoring.formats.usebio.document import Node

SUIT_TAGS = ("SPADES", "HEARTS", "DIAMONDS", "CLUBS")


def board_number(board: Node) -> int:
    text = board["BOARD_NUMBER"]
    if not (number := number_up_to(MAX_NUMBER, text)):
        fault = f"“{text}” is not a board number" if text else "The board number is missing"
        raise Refusal(f"{fault}. It must be from 1 to {MAX_NUMBER}.")
    return number


def read_deals(root: Node, warnings: list[str]) -> tuple[Deal, ...]:
    deals: dict[int, Deal] = {}
    disputed = set()
    for board in root.descendants("BOARD"):
        with optional("The deal", warnings), board.place():
            deal = _read_deal(board)
            if deal and deals.setdefault(deal.board, deal).hands != deal.hands:
                disputed.add(deal.board)
    warnings += [
        f"Board {number} has two different deals in the file, so both are left out."
        for number in sorted(disputed)
    ]
    return tuple(deals[number] for number in sorted(deals.keys() - disputed))


def _read_deal(board: Node) -> Deal | None:
    hands = [
        (hand["DIRECTION"], ".".join(hand[suit].replace(" ", "") for suit in SUIT_TAGS))
        for hand in board.all("HAND")
    ]
    if not any(cards.strip(".") for _, cards in hands):
        return None
    held = {Seat.parse(seat): cards for seat, cards in hands}
    with extras.of(board) as ours:
        tricks = tuple(extras.whole(count, 0, 13) for count in ours.get("tricks", ()))
    text = "N:" + " ".join(held.get(seat, "") for seat in SEATS)
    return Deal.parse(board_number(board), text, tricks if len(tricks) == 20 else None)
