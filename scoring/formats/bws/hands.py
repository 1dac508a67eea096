"""HandRecord: the deals, where the scoring program sent them to the tables."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress

from scoring.bridge.deal import Deal
from scoring.bridge.facts import MAX_BOARDS, Line
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import SEATS
from scoring.bridge.section_groups import group_words
from scoring.formats.bws.row import Row

_SUITS = ("Spades", "Hearts", "Diamonds", "Clubs")


def deals_in(rows: Sequence[Row]) -> tuple[Deal, ...]:
    """Each section has its own copy, and a board on which they differ is left out.

    HandEvaluation is left alone: it may not hold every figure.
    """
    copies: dict[int, dict[int, Deal]] = defaultdict(dict)
    for row in rows:
        deal = _deal(row)
        if deal and copies[deal.board].setdefault(row.number("Section"), deal) != deal:
            raise Refusal(f"Board {deal.board} has two different deals.")
        if len(copies) > MAX_BOARDS:
            raise Refusal(f"They are over the limit of {MAX_BOARDS} boards.")
    versions = (set(copies[board].values()) for board in sorted(copies))
    return tuple(deals.pop() for deals in versions if len(deals) == 1)


def compared_by_cards(
    lines: Sequence[Line], rows: Sequence[Row], letters: Mapping[int, str], warnings: list[str]
) -> list[Line]:
    """A board that sections were dealt differently is a fouled board."""
    cards = cards_by_section(rows)
    cards = {number: cards[number] for number in letters if number in cards}
    groups: dict[tuple[str, int], int] = {}
    for board in sorted({line.board for line in lines}):
        dealt = {letters[number]: own[board] for number, own in cards.items() if board in own}
        versions = list(dict.fromkeys(dealt.values()))
        groups |= {(letter, board): versions.index(deal) for letter, deal in dealt.items()}
        if len(versions) > 1:
            warnings.append(
                f"The sections had different cards on board {board}. Its deal is left out, and "
                "only those with the same cards are compared."
            )
    if cards and (without := [letters[number] for number in letters if number not in cards]):
        warnings.append(
            f"The file has no deals for {group_words(without)}. If their cards were not the same "
            "as the others’, remove the hand records at the desk."
        )
    return [
        line._replace(foul_group=groups.get((line.ns.section, line.board), 0)) for line in lines
    ]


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
