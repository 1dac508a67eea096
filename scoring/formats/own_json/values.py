"""A JSON object whose values are checked as they are taken, and that knows its place."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from scoring.bridge.refusal import Refusal
from scoring.formats.details import optional
from scoring.formats.text import plain_text

Value = TypeVar("Value")

_KINDS = {str: "text", int: "a whole number", list: "a list", dict: "an object"}
_KINDS |= {bool: "true or false", float: "a number"}
_NUMBER = re.compile(r"-?[0-9]{1,9}(?:\.[0-9]{1,20})?")
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1b\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Entry:
    values: dict[str, Any]
    path: str = ""  # `boards[2].rows[0].`

    def refusal(self, key: str, message: str) -> Refusal:
        return Refusal(f"At {self.path}{key}: {message}")

    def get(self, key: str, kind: type[Value]) -> Value | None:
        value = self.values.get(key)
        return None if value is None else self._checked(key, value, kind)

    def need(self, key: str, kind: type[Value]) -> Value:
        value = self.get(key, kind)
        if value is None:
            raise self.refusal(key, "This is missing.")
        return value

    def number(self, key: str, lowest: int, highest: int) -> int | None:
        value = self.get(key, int)
        if value is not None and not lowest <= value <= highest:
            raise self.refusal(key, f"This must be from {lowest} to {highest}.")
        return value

    def amount(self, key: str) -> Fraction | None:
        if (value := self.get(key, float)) is None:
            return None
        if not abs(value) < 1_000_000:
            raise self.refusal(key, "This must be from -999,999 to 999,999.")
        return Fraction(f"{value:.4f}")

    def read(self, key: str, parse: Callable[[str], Value]) -> Value | None:
        text = self.get(key, str)
        try:
            return parse(text) if text else None
        except Refusal as refusal:
            raise self.refusal(key, str(refusal)) from refusal

    def detail(self, key: str, parse: Callable[[str], Value], warnings: list[str]) -> Value | None:
        """Text that the session can do without, so that a fault in it is only a warning."""
        with optional("It", warnings):
            return self.read(key, parse)
        return None

    def detail_number(self, key: str, highest: int, warnings: list[str]) -> int | None:
        with optional("It", warnings):
            return self.number(key, 0, highest)
        return None

    def each(self, key: str, kind: type[Value]) -> list[Value]:
        items = enumerate(self.get(key, list) or [])
        return [self._checked(f"{key}[{index}]", item, kind) for index, item in items]

    def entries(self, key: str) -> list["Entry"]:
        items = enumerate(self.each(key, dict))
        return [Entry(item, f"{self.path}{key}[{index}].") for index, item in items]

    def _checked(self, key: str, value: Any, kind: type[Value]) -> Value:
        if kind is int and type(value) is float and value.is_integer():
            value = int(value)
        elif kind in (int, float) and type(value) is str and _NUMBER.fullmatch(value):
            return self._checked(key, float(value), kind)
        elif kind is float and type(value) is int and abs(value) < 2**53:
            value = float(value)
        elif kind is str and type(value) is int:
            value = str(value)
        if type(value) is not kind:
            raise self.refusal(key, f"This must be {_KINDS[kind]}.")
        if isinstance(value, str):
            if _NOT_TEXT.search(value):
                raise self.refusal(key, "This holds a character that is not text.")
            return kind(" ".join(plain_text(value).split()))  # type: ignore[call-arg]
        return value
