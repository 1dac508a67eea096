"""`.bri`, `.dge` and `.dup`: a record of one size for each board."""

import re
from collections import Counter

from scoring.bridge.deal import Deal
from scoring.bridge.dealing import PACK, deal_of
from scoring.bridge.facts import MAX_BOARDS
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import SEATS
from scoring.formats.choices import Choices
from scoring.formats.contents import Contents
from scoring.formats.dealing.sets import Marked, as_usual, hand_record, in_a_run

_DIGITS, _LETTERS = 78, 68  # the sizes of a deal as card numbers, and as suits and ranks
_RECORD, _DUP_RECORD = 128, 156
_SETTINGS = slice(_DIGITS + _LETTERS, _DUP_RECORD)
_MARKERS = "\x06\x03\x04\x05"  # the suits' symbols on an IBM PC
_HAND = re.compile("".join(f"{marker}([AKQJT2-9]*)" for marker in _MARKERS))


# These allow for some damage, so that the right reader says what is wrong.
def is_bri(data: bytes) -> bool:
    head = data[:_DIGITS]
    return len(head) >= 20 and len(re.findall(rb"\d", head)) >= 0.9 * len(head)


def is_dup(data: bytes) -> bool:
    has_letters = is_dge(data[_DIGITS:_DUP_RECORD])
    return is_bri(data) and (has_letters or bool(re.match(rb"[YN]{2}", data[_SETTINGS])))


def is_dge(data: bytes) -> bool:
    head = data[:_LETTERS]
    fitting = re.findall(rb"[\x03-\x06AKQJT2-9]", head)
    return b"\x06" in head and len(fitting) >= 0.9 * len(head)


def read_bri(data: bytes, choices: Choices) -> Contents:
    records = enumerate(_records(data, _RECORD, "bri"), start=1)
    return hand_record(as_usual([_from_digits(*each) for each in records]), choices)


def read_dge(data: bytes, choices: Choices) -> Contents:
    records = enumerate(_records(data, _RECORD, "dge"), start=1)
    return hand_record(as_usual([_from_letters(*each) for each in records]), choices)


def read_dup(data: bytes, choices: Choices) -> Contents:
    records = _records(data, _DUP_RECORD, "dup")
    settings = records[0][_SETTINGS]
    first, last = _number(settings[2:5]) or 1, _number(settings[7:])
    deals = []
    for board, record in enumerate(records, start=first):
        deals.append(deal := _from_digits(board, record))
        letters = record[_DIGITS:][:_LETTERS]  # blank in a set that is meant to stay hidden
        if letters.strip(" \0") and _from_letters(board, letters) != deal:
            raise Refusal(f"Board {board}: its two copies of the deal differ. The file is damaged.")
    warnings = []
    if last > deals[-1].board:
        warnings.append(f"The file says that it ends at board {last}, but it stops at {board}.")
    return hand_record(as_usual(deals), choices, warnings)


def write_bri(marked: Marked) -> bytes:
    deals = in_a_run(marked, "bri", 1)
    return "".join(_digits(deal) + " " * 32 + "\0" * 18 for deal in deals).encode()


def write_dge(marked: Marked) -> bytes:
    deals = in_a_run(marked, "dge", 1)
    return "".join(_letters(deal).ljust(_RECORD, "\0") for deal in deals).encode()


def write_dup(marked: Marked) -> bytes:
    deals = in_a_run(marked, "dup", 1)
    settings = "YN1  0 " + f"{len(deals):02} "
    return "".join(_digits(deal) + _letters(deal) + settings for deal in deals).encode()


def _records(data: bytes, size: int, ending: str) -> list[str]:
    if len(data) % size == 1:
        data = data.removesuffix(b"\x1a")  # DOS's mark for the end of a file
    whole, over = divmod(len(data), size)
    if over:
        raise Refusal(
            f"This .{ending} file is cut short or damaged: each board takes {size} bytes, "
            f"and the last has {over}."
        )
    if whole > MAX_BOARDS:
        raise Refusal(f"A session can have {MAX_BOARDS} deals at most, not {whole:,}.")
    return [data[start : start + size].decode("latin-1") for start in range(0, len(data), size)]


def _number(field: str) -> int:
    return int(field) if re.fullmatch(" *[0-9]+ *", field) else 0


def _from_digits(board: int, record: str) -> Deal:
    numbers = [_number(record[start : start + 2]) for start in range(0, _DIGITS, 2)]
    holders = [3] * len(PACK)  # West has the rest
    for place, number in enumerate(numbers):
        if not 1 <= number <= len(PACK):
            seat = SEATS[place // 13].words
            raise Refusal(f"Board {board}: one of {seat}’s cards is not a number from 01 to 52.")
        holders[number - 1] = place // 13
    number, times = Counter(numbers).most_common(1)[0]
    if times > 1:
        raise Refusal(f"Board {board}: {PACK[number - 1]} is dealt twice.")
    return deal_of(board, holders)


def _from_letters(board: int, record: str) -> Deal:
    hands = []
    for place, seat in enumerate(SEATS):
        if not (hand := _HAND.fullmatch(record[17 * place : 17 * (place + 1)])):
            raise Refusal(f"Board {board}: {seat.words}’s hand is not four suits of cards.")
        hands.append(".".join(hand.groups()))
    return Deal.parse(board, "N:" + " ".join(hands))


def _digits(deal: Deal) -> str:
    return "".join(f"{PACK.index(card) + 1:02}" for seat in SEATS[:3] for card in deal.cards(seat))


def _letters(deal: Deal) -> str:
    suits = (suit for hand in deal.hands for suit in zip(_MARKERS, hand, strict=True))
    return "".join(marker + ranks for marker, ranks in suits)
