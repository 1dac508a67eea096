"""PBN's tables: a tag that names the columns, and then the cells."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from scoring.bridge.refusal import Refusal
from scoring.formats.pbn.syntax import STRING, UNKNOWN, Tag, quote, unquote

_LONGEST_LINE = 253  # PBN allows 255, with the line's ending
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


def read_table(tag: Tag | None) -> Iterator[Row]:
    """A row may take several lines and a line several rows, but a row never ends mid-line.

    PBN allows that too, but one missing cell would then shift every cell after it.
    """
    if tag is None:
        return
    columns = columns_of(tag)
    width = len(columns)
    if not width or len(set(columns)) < width:
        raise Refusal(f"Line {tag.line}: The {tag.name} must name each of its columns once.")
    cells: list[str] = []
    first_line = first_count = 0
    for line, text in tag.data:
        wrapped = bool(cells)
        cells += map(_cell_value, _CELL.findall(text))
        if not wrapped:
            first_line, first_count = line, len(cells)
        if len(cells) > width and (wrapped or len(cells) % width):
            break
        if len(cells) >= width:
            for start in range(0, len(cells), width):
                yield Row(first_line, dict(zip(columns, cells[start : start + width], strict=True)))
            cells = []
    if cells:
        raise Refusal(
            f"Line {first_line}: The {tag.name} has {width} columns, but this row has "
            f"{first_count}. An empty cell is written as -."
        )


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
