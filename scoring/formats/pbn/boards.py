"""Each board's number, dealer, vulnerability and cards."""

import re
from collections.abc import Sequence
from dataclasses import replace

from scoring.bridge.cards import RANKS
from scoring.bridge.deal import Deal, suits_in
from scoring.bridge.facts import MAX_NUMBER, BoardFacts
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import Seat, Vulnerability, dealer_of, vulnerability_of
from scoring.formats.details import optional
from scoring.formats.numerals import number_up_to
from scoring.formats.pbn.double_dummy import complete_tables, read_tricks
from scoring.formats.pbn.extras import FOUL_TAG, read_text_tags
from scoring.formats.pbn.syntax import Game, on_line

NumberedGames = Sequence[tuple[int, Game]]

_VULNERABILITIES = {
    **dict.fromkeys(("NONE", "LOVE", "LOVEALL", "NIL", "NEITHER", ""), Vulnerability.NONE),
    **dict.fromkeys(("NS", "NORTHSOUTH"), Vulnerability.NS),
    **dict.fromkeys(("EW", "WE", "EASTWEST"), Vulnerability.EW),
    **dict.fromkeys(("ALL", "BOTH", "GAMEALL"), Vulnerability.BOTH),
}
_ONE_SESSION = "A file holds one session: split it."


def parse_board_number(text: str) -> int:
    if not (number := number_up_to(MAX_NUMBER, text)):
        raise Refusal(f"“{text}” is not a board number.")
    return number


def read_boards(games: NumberedGames, warnings: list[str] | None = None) -> dict[int, BoardFacts]:
    dealers: dict[int, Seat] = {}
    vulnerabilities: dict[int, Vulnerability] = {}
    fouls = {number: read_text_tags(game, FOUL_TAG) for number, game in games if game[FOUL_TAG]}
    for number, game in games:
        with optional("The dealer", [] if warnings is None else warnings):
            if dealer := game.read("Dealer", Seat.parse):
                dealers.setdefault(number, dealer)
        given = _read_vulnerability(game)
        if given and vulnerabilities.setdefault(number, given) != given:
            raise Refusal(
                f"Line {game.line}: Board {number} is given again with another vulnerability. "
                + _ONE_SESSION
            )
    return {
        number: BoardFacts(
            number,
            dealers.get(number, dealer_of(number)),
            vulnerabilities.get(number, vulnerability_of(number)),
            fouls.get(number, ""),
        )
        for number in sorted({number for number, _ in games})
    }


def _read_vulnerability(game: Game) -> Vulnerability | None:
    # Here alone a dash is a value, and means that neither side is vulnerable.
    tag = game.tags.get("vulnerable")
    if tag is None or tag.value in ("", "?"):
        return None
    if found := _VULNERABILITIES.get(re.sub("[-/ ]", "", tag.value.upper())):
        return found
    raise Refusal(f"Line {tag.line}: “{tag.value}” is not a vulnerability: None, NS, EW or All.")


def read_deals(games: NumberedGames, warnings: list[str], *, strict: bool) -> dict[int, Deal]:
    """Unless `strict`, a faulty deal is left out, so that it does not cost a club its results."""
    deals: dict[int, Deal] = {}
    tricks: dict[int, tuple[int, ...]] = {}
    seen = set()
    for number, game in games:
        if (tag := game.tag("Deal")) is None or (number, tag.value) in seen:
            continue
        seen.add((number, tag.value))
        deal = None
        with optional("The deal", warnings, needed=strict), on_line(tag.line):
            deal = _parse_deal(number, tag.value)
        if deal is None:
            continue
        if deals.setdefault(number, deal) != deal:
            raise Refusal(
                f"Line {tag.line}: Board {number} is given again with other cards. {_ONE_SESSION}"
            )
        if table := read_tricks(game):
            tricks.setdefault(number, table)
    tricks = complete_tables(tricks)
    return {number: replace(deals[number], tricks=tricks.get(number)) for number in sorted(deals)}


def _parse_deal(board: int, text: str) -> Deal | None:
    """None if fewer than three hands are given."""
    first, _, rest = text.upper().replace("10", "T").partition(":")
    hands = [".".join(suits_in(hand)) for hand in rest.split()]
    if len(hands) == 3:
        hands.append("-")
    given = [hand for hand in hands if hand.strip("-.?")]
    if len(given) < 3 and first.strip() in ("N", "E", "S", "W"):
        return None
    if len(given) == 3 and all(hand.count(".") == 3 for hand in given):
        suits = map("".join, zip(*(hand.split(".") for hand in given), strict=True))
        fourth = ".".join("".join(rank for rank in RANKS if rank not in suit) for suit in suits)
        hands = [hand if hand in given else fourth for hand in hands]
    return Deal.parse(board, f"{first.strip()}:{' '.join(hands)}")


def deal_text(deal: Deal, dealer: Seat) -> str:
    """An exported deal begins with the dealer's hand."""
    seats = (dealer, dealer.left, dealer.left.left, dealer.left.left.left)
    return f"{dealer}:" + " ".join(".".join(deal.hand(seat)) for seat in seats)
