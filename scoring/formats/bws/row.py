"""A row of a Bridgemate table. Programs differ in the case and the types of its columns."""

import datetime
import re
from collections.abc import Callable, Mapping

from scoring.bridge.facts import MAX_NUMBER
from scoring.bridge.refusal import Refusal
from scoring.formats.dates import DAY_ZERO

Value = int | float | str | None

_BELIEVABLE_DAYS = (30_000, 80_000)  # 1982 to 2119


class Row:
    def __init__(self, table: str, position: int, values: Mapping[str, Value]) -> None:
        self.place = f"{table}, row {position}"
        self._values = {name.lower(): value for name, value in values.items()}

    def __getitem__(self, column: str) -> Value:
        return self._values.get(column.lower())

    def text(self, column: str) -> str:
        value = self[column]
        return "" if value is None else " ".join(re.sub(r"[\x00-\x1f]", " ", str(value)).split())

    def number(self, column: str) -> int:
        """Nothing counts as 0, as it does for a Bridgemate."""
        value = self[column]
        if isinstance(value, int):
            return value
        if found := re.fullmatch(r"(-?[0-9]{1,10})(\.0)?", self.text(column) or "0"):
            return int(found[1])
        raise Refusal(f"{self.place}: {column} is “{self.text(column)}”, not a whole number.")

    def serial(self, column: str, lowest: int = 1) -> int:
        """The number of a pair, board, table or round."""
        if not lowest <= (number := self.number(column)) <= MAX_NUMBER:
            raise Refusal(f"{self.place}: {column} runs from 1 to {MAX_NUMBER:,}, not {number}.")
        return number

    def date(self, column: str) -> datetime.date | None:
        days = self[column]
        if isinstance(days, int | float) and _BELIEVABLE_DAYS[0] < days < _BELIEVABLE_DAYS[1]:
            return DAY_ZERO + datetime.timedelta(days=int(days))
        return None


Tables = Callable[[str], list[Row] | None]  # the rows of a table by its name, if it exists
