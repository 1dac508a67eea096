"""E-mail addresses and membership statuses, as people type them."""

import re

from scoring.bridge.refusal import Refusal

LONGEST_ADDRESS = 254
_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
_ADDRESS = rf"{_ATOM}(?:\.{_ATOM})*@(?:{_LABEL}\.)+{_LABEL}"
_GONE = (
    r"(?i)\b(?:deceased|dead|died|resigned|left|lapsed|former|ex.?member|inactive|expired"
    r"|archived|cancell?ed)\b"
)


def parse_address(text: str) -> str:
    """One plain address, in lower case. A refusal does not repeat it, as reports are kept."""
    text = text.strip().removeprefix("mailto:")
    if len(text) > LONGEST_ADDRESS:
        raise Refusal(f"An e-mail address can have {LONGEST_ADDRESS} characters at most.")
    if not re.fullmatch(_ADDRESS, text) or "=?" in text:  # mail programs would decode “=?”
        raise Refusal("That is not one e-mail address, such as ada@example.org.")
    return text.lower()


def has_left(status: str) -> bool:
    return bool(re.search(_GONE, status))
