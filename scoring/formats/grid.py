"""Delimited text as rows of tidy cells."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple, Self

from scoring.bridge.refusal import Refusal

DELIMITERS = ",;\t|"
MOST_ROWS = 200_000  # that hold anything
MOST_COLUMNS = 16_384  # as in a spreadsheet


class Row(NamedTuple):
    number: int  # the line it starts on, from 1
    cells: tuple[str, ...]


class DateCell(str):
    """A workbook's cell that holds a real date, written like 2025-04-23."""


class Stacked(str):
    """A cell of several lines, run together. Two names may be written one above the other."""

    lines: list[str]

    def __new__(cls, text: str) -> Self:
        cell = super().__new__(cls, " ".join(text.split()))
        cell.lines = text.strip().splitlines()
        return cell


class Unreadable(str):
    """A workbook's cell with no value to read. That matters only in a column that is used."""

    cause: str

    def __new__(cls, shown: str, cause: str) -> Self:
        cell = super().__new__(cls, shown)
        cell.cause = cause
        return cell


def check_readable(cell: str, may_be_date: bool = False) -> None:
    if isinstance(cell, Unreadable):
        raise Refusal(cell.cause)
    if isinstance(cell, DateCell) and not may_be_date:
        raise Refusal(
            f"The spreadsheet has made this a date, {cell}. Format the column as text, "
            "and retype the cell."
        )


def tidy(cell: str) -> str:
    """Single spaces, and none of the wrapping that makes a spreadsheet keep a cell as text."""
    text = " ".join(cell.split())
    if text.startswith('="') and text.endswith('"'):
        return text[2:-1].strip()
    if text.startswith("'") and (text.endswith("'") or text[1:2] in "+-=@0123456789"):
        return text[1:].removesuffix("'").strip()
    return Stacked(cell) if "\n" in cell or "\r" in cell else text


def split_rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that hold anything."""
    reader = csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True)
    # A stray quotation mark makes one cell of all the rows up to the next, and they would be lost.
    swallowed_row = re.compile(r"\n(?:[^\n{0}]*[{0}]){{2}}".format(re.escape(delimiter)))
    number, filled = 1, 0
    try:
        for cells in reader:
            if reader.line_num > number and any(map(swallowed_row.search, cells)):
                raise Refusal(f"Line {number}: A quotation mark is opened and not closed.")
            # A spreadsheet saves every formatted row, which may be a million of bare commas.
            if "".join(cells).strip():
                filled += 1
                if filled > MOST_ROWS or len(cells) > MOST_COLUMNS:
                    raise Refusal(
                        f"Line {number}: A table can have {MOST_ROWS:,} rows and "
                        f"{MOST_COLUMNS:,} columns at most."
                    )
                if any(tidied := tuple(map(tidy, cells))):
                    yield Row(number, tidied)
            number = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(
            f"Line {number}: A cell is far too long. Look for a quotation mark that is not closed."
        ) from error


def _lines(text: str) -> Iterator[str]:
    """One at a time. A list of them, or a `StringIO`, is several times the size of the text."""
    return (line[0] for line in re.finditer(r".*\n|.+", text))
