"""How many tricks declarer took: `10`, `+1`, `=`, or “made 4” and “down 1” in two columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from scoring.bridge.contracts import BOOK, Contract
from scoring.formats.numerals import plain_signs, whole_number
from scoring.formats.table.headings import Column
from scoring.formats.table.records import Record

TRICK_COLUMNS = (Column.TRICKS, Column.RESULT, Column.MADE, Column.DOWN)
_MOST_OVERTRICKS = 6
_HIGHEST_LEVEL = 7


@dataclass(frozen=True, slots=True)
class TrickStyle:
    """A bare `1` may be one trick, one overtrick or seven tricks. Its whole column says which."""

    overtricks_in: frozenset[Column]  # where a spreadsheet has dropped the plus signs
    made_above_book: bool
    recorded: bool  # False if the table never says how a contract fared
    complete: bool = False  # in our own files, tricks that are left out were never known

    @classmethod
    def of(cls, records: Sequence[Record]) -> Self:
        def highest(column: Column) -> int:
            return max((whole_number(cell) or 0 for cell in cells[column]), default=0)

        cells = {
            column: {plain_signs(record[column]) for record in records} - {""}
            for column in (*TRICK_COLUMNS, Column.CONTRACT)
        }
        overtricks_in = frozenset(
            column
            for column in (Column.TRICKS, Column.RESULT)
            if highest(column) <= (0 if "+" in "".join(cells[column]) else _MOST_OVERTRICKS)
            and (column is Column.RESULT or any(cell[0] in "+-=" for cell in cells[column]))
        )
        in_contracts = any(re.search("[-+=]", cell) for cell in cells[Column.CONTRACT])
        recorded = in_contracts or any(cells[column] for column in TRICK_COLUMNS)
        return cls(overtricks_in, highest(Column.MADE) <= _HIGHEST_LEVEL, recorded)

    def read(self, record: Record, contract: Contract, outcome: str) -> int | None:
        """`outcome` is what the contract's own cell carries, such as `+1`."""
        given = {column: record[column] for column in TRICK_COLUMNS if record[column]}
        if outcome:
            given[Column.CONTRACT] = outcome
        elif Column.MADE in given and Column.DOWN in given:
            given = {
                column: text
                for column, text in given.items()
                if column not in (Column.MADE, Column.DOWN) or whole_number(text) != 0
            }
        counts = set()
        for column, text in given.items():
            tricks = self._count(column, plain_signs(text).replace(" ", ""), contract)
            if tricks is None or not 0 <= tricks <= 13:
                raise record.refusal(
                    f"“{record[column]}” is not a result that {contract} can have. "
                    "Give declarer's tricks, from 0 to 13, or a result like =, +1 or -2.",
                    column,
                )
            counts.add(tricks)
        if len(counts) > 1:
            said = " and ".join(f"“{record[column]}”" for column in given)
            raise record.refusal(f"{said} give different numbers of tricks.")
        return counts.pop() if counts else None

    def _count(self, column: Column, text: str, contract: Contract) -> int | None:
        if text == "=":
            return contract.target
        if bracketed := re.fullmatch(r"\((.+)\)|(.+)-", text):
            text = f"-{bracketed[1] or bracketed[2]}"
        number = whole_number(text[1:] if text[0] in "+-" else text)
        if number is None:
            return None
        if text[0] == "-" or column is Column.DOWN:
            return contract.target - number
        if text[0] == "+" or column in self.overtricks_in:
            return contract.target + number
        if column is Column.MADE and self.made_above_book:
            return BOOK + number if number >= contract.level else None
        return number
