"""Duplimate's `.dlm`: text, with a letter for each two cards and a checksum for each board."""

import re
from functools import reduce
from operator import xor

from scoring.bridge.deal import Deal
from scoring.bridge.dealing import MOST_BOARDS, PACK, deal_of
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import SEATS
from scoring.formats.choices import Choices
from scoring.formats.contents import Contents
from scoring.formats.dealing.sets import Marked, as_usual, hand_record, in_a_run

_FILLER = "aaaaaabffffffkkkkkklpppppp"


def recognises(data: bytes) -> bool:
    return bool(re.search(rb"(?mi)^(?:\[Document\]\s*$|Next board to duplimate=)", data[:1000]))


def read(data: bytes, choices: Choices) -> Contents:
    lines = (line.partition("=") for line in data.decode("latin-1").split("\n"))
    values = {name.strip().lower(): value.strip() for name, _, value in lines}
    first, last = _number(values, "From board"), _number(values, "To board")
    if not 1 <= first <= last <= MOST_BOARDS:
        raise Refusal(f"Boards {first} to {last} are not a run within 1 to {MOST_BOARDS}.")
    is_shown = values.get("status", "").lower() == "show"
    if _number(values, "Checksum") != _number(values, "Duplicates") ^ first ^ last ^ is_shown:
        raise Refusal("The checksum of its opening lines is wrong. The file is damaged.")
    deals = [_deal(board, values.get(f"board {board:02}")) for board in range(first, last + 1)]
    return hand_record(as_usual(deals), choices)


def write(marked: Marked) -> bytes:
    deals = in_a_run(marked, "dlm", marked[0][1].board)
    first, last = deals[0].board, deals[-1].board
    lines = [
        *("[Document]", "Headline=Written by clubscore", "Status=Show", "Duplicates=0"),
        *(f"From board={first}", f"To board={last}", "Next board to duplimate=0"),
        *("PrintOuts=0", "Crypto key=0", f"Checksum={first ^ last ^ 1}"),
    ]
    for board in range(1, MOST_BOARDS + 1):
        letters = _letters(deals[board - first]) if first <= board <= last else _FILLER
        lines.append(f"Duplicates {board:02}=0")
        lines.append(f"Board {board:02}={letters}{_checksum(board, letters):03}")
    return "".join(f"{line}\r\n" for line in lines).encode()


def _number(values: dict[str, str], name: str) -> int:
    if not re.fullmatch("[0-9]{1,5}", value := values.get(name.lower(), "")):
        raise Refusal(f"This .dlm file has no number for “{name}”.")
    return int(value)


def _deal(board: int, value: str | None) -> Deal:
    if value is None:
        raise Refusal(f"Board {board} is missing. The file is cut short or damaged.")
    if not re.fullmatch("[a-p]{26}[0-9]{3}", value):
        raise Refusal(f"Board {board}: the deal is not 26 letters from a to p, and 3 digits.")
    letters = value[:26]
    if _checksum(board, letters) != int(value[26:]):
        raise Refusal(f"Board {board}: the checksum is wrong. The file is damaged.")
    return deal_of(board, [seat for each in letters for seat in divmod(ord(each) - ord("a"), 4)])


def _letters(deal: Deal) -> str:
    holder = {card: place for place, seat in enumerate(SEATS) for card in deal.cards(seat)}
    twos = zip(PACK[::2], PACK[1::2], strict=True)
    return "".join(chr(ord("a") + 4 * holder[first] + holder[second]) for first, second in twos)


def _checksum(board: int, letters: str) -> int:
    return reduce(xor, letters.encode(), board)
