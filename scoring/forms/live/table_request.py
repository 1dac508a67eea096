"""The JSON that a table's device sends, other than a result."""

import unicodedata
from collections.abc import Mapping
from typing import Any

from scoring.actions.live.table_names import Seating
from scoring.bridge.facts import MAX_NUMBER
from scoring.bridge.refusal import Refusal
from scoring.models import Call, LiveTable
from scoring.queries.live.presence import Device
from scoring.queries.live.table_refusal import NotLive

SECRET_LENGTHS = range(16, 101)
LONGEST_NAME = 60
_LONGEST_TEXT = 200
_UNPRINTABLE = {"Cc", "Cs", "Cn", "Co"}  # controls, half characters and what no font has


class TableRequest:
    """Each reader refuses with the key's name. Stricter than a form, which reads `true` as text."""

    def __init__(self, sent: Mapping[str, Any], table: LiveTable | None) -> None:
        self.sent = sent
        session = self.text("session")
        if table is None or session != table.session.get_absolute_url():
            raise NotLive
        self.table = table

    def has(self, key: str) -> bool:
        return self.sent.get(key) is not None

    def text(self, key: str, longest: int = _LONGEST_TEXT) -> str:
        value = self._given(key)
        if not isinstance(value, str) or len(value) > longest:
            raise Refusal(f"“{key}” must be text, of {longest} letters at most.")
        if any(unicodedata.category(letter) in _UNPRINTABLE for letter in value):
            raise Refusal(f"“{key}” holds a character that cannot be printed.")
        return value

    def number(self, key: str, least: int = 1, most: int = MAX_NUMBER) -> int:
        value = self._given(key)
        if type(value) is not int or not least <= value <= most:
            raise Refusal(f"“{key}” must be a whole number from {least} to {most:,}.")
        return value

    def device(self) -> Device:
        if len(secret := self.text("device")) not in SECRET_LENGTHS:
            raise Refusal(f"“device” must be {SECRET_LENGTHS[0]} to {SECRET_LENGTHS[-1]} letters.")
        return Device(self.table, self.number("round"), secret)

    def seating(self) -> Seating:
        if self.has("player") == self.has("name"):
            raise Refusal("Give either “player” or “name”.")
        if self.has("player") and not self.text("player"):
            raise Refusal("“player” is empty.")
        return Seating(
            pair=self.text("pair", 20),
            seat=self.number("seat", 0, 1),
            was=self.text("was") if self.has("was") else "",
            token=self.text("player") if self.has("player") else "",
            name=self.text("name", LONGEST_NAME) if self.has("name") else "",
        )

    def call(self) -> tuple[str, int | None, int | None]:
        """Its reason, round and board."""
        reason = self.text("reason") if self.has("reason") else Call.Reason.DIRECTOR.value
        if reason not in Call.Reason.values:
            raise Refusal(f"“reason” must be one of {', '.join(Call.Reason.values)}.")
        round_, board = (self.number(key) if self.has(key) else None for key in ("round", "board"))
        return reason, round_, board

    def _given(self, key: str) -> Any:
        if not self.has(key):
            raise Refusal(f"“{key}” is missing.")
        return self.sent[key]
