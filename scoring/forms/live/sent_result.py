"""Reading the JSON of `POST results/`. A Django form would take `"7"` or `true` for a number."""

import re
from typing import Any

from scoring.actions.live.results import SentResult
from scoring.bridge.cards import parse_card
from scoring.bridge.contracts import Contract
from scoring.bridge.facts import MAX_NUMBER
from scoring.bridge.refusal import Refusal, naming
from scoring.bridge.seats import Seat
from scoring.models.live.entry import KEY_LENGTH, PAIR_ID_LENGTH

LONGEST_PATH = 200
LONGEST_WORD = 20

_SESSION_PATH = re.compile(r"/clubs/([-\w]+)/sessions/([0-9]{1,18})/?", re.ASCII)
_PAIR_ID = re.compile(r"\D{0,10}[0-9]{1,10}(NS|EW|-[0-9]{1,4})?")


def session_named(sent: dict[str, Any]) -> tuple[str, int]:
    """The club's slug and the session's id."""
    if found := _SESSION_PATH.fullmatch(_text(sent, "session", LONGEST_PATH)):
        return found[1], int(found[2])
    raise Refusal("“session” must be a session’s path, as state.json gives it.")


def sent_result(sent: dict[str, Any]) -> SentResult:
    return SentResult(
        key=_text(sent, "id", KEY_LENGTH),
        round=_number(sent, "round", 1, MAX_NUMBER),
        board=_number(sent, "board", 1, MAX_NUMBER),
        text=_result(sent),
        ns=_pair(sent, "ns"),
        ew=_pair(sent, "ew"),
        replaces=_text(sent, "replaces", KEY_LENGTH, required=False),
    )


def _result(sent: dict[str, Any]) -> str:
    bid = _text(sent, "contract", LONGEST_WORD)
    if bid.upper() == "PASS":
        for key in ("tricks", "lead"):  # `by` is not an optional key, so a device may fill it in
            if sent.get(key) not in (None, "", 0):
                raise Refusal(f"A board that was passed out has no “{key}”.")
        return "P"
    by = _text(sent, "by", LONGEST_WORD).upper()
    if by not in tuple(Seat):
        raise Refusal("“by” must be N, E, S or W.")
    tricks, lead = _number(sent, "tricks", 0, 13), _text(sent, "lead", LONGEST_WORD, required=False)
    with naming("“contract”"):
        contract = Contract.parse(bid)
    with naming("“lead”"):
        card = lead and parse_card(lead)
    return f"{contract}{contract.outcome(tricks)} {by} {card}".strip()


def _pair(sent: dict[str, Any], key: str) -> str:
    pair = _text(sent, key, PAIR_ID_LENGTH, required=False).upper()
    if pair and not (len(pair) <= PAIR_ID_LENGTH and _PAIR_ID.fullmatch(pair)):
        raise Refusal(f"“{key}” must be a pair’s id, such as 7, 3NS or B3EW.")
    return pair


def _text(sent: dict[str, Any], key: str, longest: int, *, required: bool = True) -> str:
    value = sent.get(key)
    if value is None or value == "":
        if required:
            raise Refusal(f"“{key}” is missing.")
        return ""
    if not isinstance(value, str) or len(value) > longest or not value.isprintable():
        raise Refusal(f"“{key}” must be text, of at most {longest} printable characters.")
    return value


def _number(sent: dict[str, Any], key: str, lowest: int, highest: int) -> int:
    if (value := sent.get(key)) is None:
        raise Refusal(f"“{key}” is missing.")
    if type(value) is not int or not lowest <= value <= highest:
        raise Refusal(f"“{key}” must be a whole number from {lowest} to {highest:,}.")
    return value
