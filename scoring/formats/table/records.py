"""The rows of a traveller table, with their cells found by column."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from scoring.bridge.refusal import Refusal
from scoring.formats.grid import Row, check_readable
from scoring.formats.table.headings import Column, column_of, find_headings, missing_from

Value = TypeVar("Value")

_BLANKS = {"", "-", "--", "–", "—"}


@dataclass(frozen=True, slots=True)
class Record:
    number: int  # of its line in the file
    cells: dict[Column, str]  # only those that hold something
    headings: dict[Column, str]  # as the file spells them

    def __getitem__(self, column: Column) -> str:
        return self.cells.get(column, "")

    def say(self, message: str, column: Column | None = None) -> str:
        place = f", column “{self.headings.get(column, column)}”" if column else ""
        return f"Line {self.number}{place}: {message}"

    def refusal(self, message: str, column: Column | None = None) -> Refusal:
        return Refusal(self.say(message, column))

    def read(self, column: Column, parse: Callable[[str], Value]) -> Value:
        try:
            return parse(self[column])
        except Refusal as refusal:
            raise self.refusal(str(refusal), column) from refusal


def read_records(grid: Iterable[Row]) -> tuple[Iterator[Record], list[str]]:
    """The records, and the headings that mean nothing to us."""
    rows = iter(grid)
    heading_row = find_headings(rows)
    unknown = [cell for cell in heading_row.cells if cell and not column_of(cell)]
    return _records(heading_row, rows), unknown


def _records(heading_row: Row, rows: Iterator[Row]) -> Iterator[Record]:
    columns, headings = _layout(heading_row)
    for row in rows:
        record = _record(row, columns, headings)
        if not record[Column.BOARD][:1].isdigit() and not missing_from(row):
            # Pasted-together tables repeat their headings, not always in the same order.
            columns, headings = _layout(row)
            continue
        _check_cells(row, columns, record)
        if record.cells:
            yield record


def _layout(row: Row) -> tuple[list[Column | None], dict[Column, str]]:
    columns = [column_of(cell) for cell in row.cells]
    return columns, {key: cell for key, cell in zip(columns, row.cells, strict=True) if key}


def _record(row: Row, columns: list[Column | None], headings: dict[Column, str]) -> Record:
    cells = zip(columns, row.cells, strict=False)
    filled = {column: cell for column, cell in cells if column and cell not in _BLANKS}
    return Record(row.number, filled, headings)


def _has_pairs(record: Record) -> bool:
    """A total, or a formula filled down past the last result, has none."""
    return bool(record[Column.NS] and record[Column.EW])


def _check_cells(row: Row, columns: list[Column | None], record: Record) -> None:
    if any(row.cells[len(columns) :]) and any(map(str.isdigit, record[Column.NS])):
        raise record.refusal(
            f"There are {len(row.cells)} cells under {len(columns)} headings. "
            "A cell with a comma in it, such as 1,430, needs quotation marks around it."
        )
    for column, cell in zip(columns, row.cells, strict=False):
        if column and type(cell) is not str and _has_pairs(record):
            try:
                check_readable(cell, may_be_date=column in (Column.DATE, Column.TITLE))
            except Refusal as refusal:
                raise record.refusal(str(refusal), column) from refusal
        if column and cell not in _BLANKS and cell != record[column]:
            raise record.refusal(
                f"Two columns are headed as “{column}”, and hold “{cell}” and "
                f"“{record[column]}”. Rename or remove one."
            )
