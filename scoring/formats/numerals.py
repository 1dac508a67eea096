"""Whole numbers, as spreadsheets rewrite them."""

import re
import unicodedata
from decimal import Decimal

from scoring.bridge.refusal import Refusal
from scoring.formats.details import LONGEST_NUMBER

_MINUS_SIGNS = str.maketrans("−–—‐‑‒", "------")


def plain_signs(text: str) -> str:
    """With the keyboard's own digits, spaces and minus sign."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_MINUS_SIGNS)


def whole_number(text: str) -> int | None:
    """Reads `7`, `07`, `7.0`, `7,00` and `7.00E+00`. None if it is anything else."""
    plain = plain_signs(text)
    if found := re.fullmatch(r"([0-9]{1,9})(?:[.,]0*)?", plain):
        return int(found[1])
    if re.fullmatch(r"[0-9](?:[.,][0-9]{1,20})?[Ee]\+0{0,2}[0-9]", plain):
        value = Decimal(plain.replace(",", "."))
        return int(value) if value == int(value) else None
    return None


def number_up_to(highest: int, text: str) -> int | None:
    number = whole_number(text)
    return number if number is not None and number <= highest else None


def figure(text: str) -> Decimal | None:
    """A published percentage, total or board score."""
    plain = plain_signs(text).replace(",", ".").rstrip("% ")
    return Decimal(plain) if re.fullmatch(r"[-+]?[0-9]{0,9}\.?[0-9]{1,20}", plain) else None


def membership_number(text: str) -> str:
    """Kept as text, with its letters and leading zeros, but without what a spreadsheet adds."""
    plain = plain_signs(text)
    if re.fullmatch(r"(?i)[-?0.,]*|n/?a|none", plain):
        return ""
    if found := re.fullmatch(r"([0-9](?:[.,]([0-9]{1,20}))?)[Ee]\+?([0-9]{1,2})", plain):
        if len(found[2] or "") < int(found[3]):
            raise Refusal(
                f"A spreadsheet has shortened the number to {text}. Format the column as text."
            )
        plain = f"{Decimal(plain.replace(',', '.')):f}"
    if found := re.fullmatch(r"([0-9]{1,3}(?:([,.'’ ])[0-9]{3})+)(?:(?!\2)[.,]0+)?", plain):
        plain = re.sub(r"\D", "", found[1])
    plain = re.sub(r"^([0-9]+)[.,]0+$", r"\1", plain)
    if len(plain) > LONGEST_NUMBER:
        raise Refusal(f"“{text}” is too long for a membership number.")
    return plain


def signed_score(text: str) -> int | None:
    """Also reads `+430`, `(50)`, `50-` and `1,430`.

    No score has a fraction, so `1.430` can only be 1430, whichever country it comes from.
    """
    plain = plain_signs(text)
    found = re.fullmatch(r"-(.+)|\((.+)\)|(.+)-", plain)
    digits = next(filter(None, found.groups())) if found else plain.removeprefix("+")
    size = whole_number(re.sub(r"^([1-9])[,.'’ ](?=[0-9]{3}(?:$|[.,]))", r"\1", digits.strip()))
    return -size if size and found else size
