"""Exact rounding, and figures as people read them."""

import re
from fractions import Fraction

Number = int | Fraction


def _scaled(value: Number, places: int) -> int:
    """The value in units of its last place, halves away from zero, which `round` does not do."""
    top, bottom = value.numerator * int(10**places), value.denominator
    size = (2 * abs(top) + bottom) // (2 * bottom)
    return size if top >= 0 else -size


def rounded(value: Number, places: int = 0) -> Fraction:
    return Fraction(_scaled(value, places), 10**places)


def cut_off(value: Number, places: int) -> Fraction:
    return Fraction(int(value * 10**places), 10**places)


def fixed(value: Number, places: int = 2) -> str:
    """Always that many decimals: `72.50`."""
    scaled = _scaled(value, places)
    whole, part = divmod(abs(scaled), 10**places)
    return f"{'-' * (scaled < 0)}{whole}" + (f".{part:0{places}}" if places else "")


def short(value: Number, places: int = 2) -> str:
    """At most that many decimals: `6`, `4.83`."""
    if value.denominator == 1:
        return str(value.numerator)
    text = fixed(value, places)
    return text.rstrip("0").rstrip(".") if places else text


def in_working(value: Number) -> str:
    """Enough decimals to check a sum by, with a true minus sign."""
    return short(value, 4).replace("-", "−")


def signed_in_working(value: Number) -> str:
    return "+" * (value > 0) + in_working(value)


def counted(count: Number, thing: str) -> str:
    """“1 round”, “2 rounds”."""
    ending = "es" if thing.endswith("ch") else "s"
    return f"{short(count, 4)} {thing}{ending * (count != 1)}"


def with_unit(figure: str, units: str) -> str:
    """For words that end in a figure: “+1 IMP”, “1.00 IMPs”, “penalty of 1 IMP”."""
    is_one = re.search(r"(?<![\d.,/])1$", figure)
    return f"{figure} {re.sub(r's(?= |$)', '', units, count=1) if is_one else units}"


def show_place(place: int | None, tied: bool) -> str:
    """“4”, or “4=” if it is shared."""
    return "" if place is None else f"{place}{'=' * tied}"


def show_years(first: int, last: int) -> str:
    """“2025”, or “2024–25”."""
    return str(first) if first == last else f"{first}–{last % 100:02}"
