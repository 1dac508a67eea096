"""PBN's tables: a tag that names the columns, and then the cells."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

from scoring.bridge.figures import counted
from scoring.bridge.refusal import Refusal
from scoring.formats.pbn.loose_cells import fits, rejoined
from scoring.formats.pbn.syntax import STRING, UNKNOWN, Tag, quote, unquote

_LONGEST_LINE = 253  # PBN allows 255, with the line's ending
_EMPTY_CELL = "An empty cell is written as -"
_CELL = re.compile(rf'\^?{STRING}|[^\s"]+')
_BARE_CELL = re.compile(r"[-+^?./\w]+", re.ASCII)


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: dict[str, str]  # by column, in lower case

    def __getitem__(self, column: str) -> str:
        """Empty where the cell is unknown or irrelevant, or there is no such column."""
        cell = self.cells.get(column.lower(), "")
        return "" if cell in UNKNOWN else cell

    def first(self, *columns: str) -> str:
        return next(filter(None, map(self.__getitem__, columns)), "")


def columns_of(tag: Tag | None) -> list[str]:
    """Without the sort order and the width that `+Score_NS\\6R` carries."""
    names = tag.value.lower().split(";") if tag else []
    return [name.partition("\\")[0].strip().lstrip("+-") for name in names if name.strip()]


def read_table(tag: Tag | None, warnings: list[str] | None = None) -> Iterator[Row]:
    """A row may take several lines and a line several rows, but a row never ends mid-line.

    PBN allows that too, but one missing cell would then shift every cell after it.
    With `warnings`, the table is one that the results can do without, and a faulty row is left out.
    """
    if tag is None:
        return
    columns = columns_of(tag)
    width = len(columns)

    def fault(words: str, consequence: str) -> None:
        if warnings is None:
            raise Refusal(words)
        warnings.append(f"{words} {consequence}")

    if not width or len(set(columns)) < width:
        twice = f"Line {tag.line}: The {tag.name} must name each of its columns once."
        return fault(twice, "It is left out.")
    data = [(line, cells) for line, text in tag.data if (cells := _CELL.findall(text))]
    written = [cells for _, cells in data]
    at = 0
    while at < len(written):
        line, count = data[at][0], len(written[at])
        rows, taken = _rows_from(written[at : at + width], columns)
        if not rows:
            hint = "Text with spaces needs quotation marks" if count > width else _EMPTY_CELL
            fault(
                f"Line {line}: The {tag.name} has {counted(width, 'column')}, but this row has "
                f"{count}. {hint}.",
                "The row is left out.",
            )
        for cells in rows:
            yield Row(line, dict(zip(columns, map(_cell_value, cells), strict=True)))
        at += taken


def _rows_from(lines: list[list[str]], columns: list[str]) -> tuple[list[list[str]], int]:
    """The rows that begin on the first of these lines, and how many lines they take."""
    cells, width = lines[0], len(columns)
    if len(cells) > width:
        rows = [cells[start : start + width] for start in range(0, len(cells), width)]
        whole = len(rows[-1]) == width
        if not (whole and all(fits(row, columns) for row in rows)) and (
            row := rejoined(cells, columns)
        ):
            return [row], 1
        return rows if whole else [], 1
    for taken, count in enumerate(accumulate(map(len, lines)), 1):
        if count > width:
            break
        if count == width:
            return [list(chain(*lines[:taken]))], taken
    return [], 1


def _cell_value(cell: str) -> str:
    if cell.startswith('^"'):
        return "^" + unquote(cell[1:])
    return unquote(cell) if cell.startswith('"') else cell


def write_table(name: str, columns: Sequence[str], rows: Sequence[Mapping[str, str]]) -> list[str]:
    """Its lines, without the columns that no row fills."""
    headings, laid_out = [], []
    for column in columns:
        if any(row.get(column) for row in rows):
            cells = [row.get(column) or "-" for row in rows]
            is_text = not all(map(_BARE_CELL.fullmatch, cells))
            cells = [quote(cell) if is_text and cell != "-" else cell for cell in cells]
            width = max(map(len, cells))
            headings.append(f"{column}\\{width}{'L' if is_text else 'R'}")
            laid_out.append([cell.ljust(width) if is_text else cell.rjust(width) for cell in cells])
    rows_of_cells = list(zip(*laid_out, strict=True))
    if len(f'[{name} "{";".join(headings)}"]') > _LONGEST_LINE:
        headings = [heading.partition("\\")[0] for heading in headings]
        rows_of_cells = [tuple(map(str.strip, cells)) for cells in rows_of_cells]
    lines = [" ".join(cells).rstrip() for cells in rows_of_cells]
    return [f'[{name} "{";".join(headings)}"]', *lines] if rows else []
