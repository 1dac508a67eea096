"""Tables written for a spreadsheet to open, in which no text can become a formula."""

import csv
import datetime
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from scoring.formats.grid import tidy

Cell = str | int | float | datetime.date | None

_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_WIDEST_COLUMN = 70
_FONT = "Calibri"  # as in the cells that are given none


@dataclass(frozen=True)
class Page:
    name: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    titles: Sequence[str] = ()  # above the headings
    number_formats: dict[str, str] = field(default_factory=dict)  # by heading
    frozen_columns: int = 0
    unprinted_columns: int = 0  # at the right
    rules_above: frozenset[int] = frozenset()  # the rows that start a new group


def csv_bytes(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """With a byte order mark, without which Excel garbles accents."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(headings)
    for row in rows:
        writer.writerow(_guarded(cell, "=+-@") if isinstance(cell, str) else cell for cell in row)
    return out.getvalue().encode("utf-8-sig")


def _guarded(text: str, formula_starts: str = "") -> str:
    """Behind the apostrophe that marks text, wherever it needs one. `tidy` takes that off again."""
    text = " ".join(_NOT_IN_XML.sub(" ", text).split())
    if tidy(text) == text and not text.startswith(tuple(formula_starts)):
        return text
    return f"'{text}" if tidy(f"'{text}") == text else f"'{text}'"


def xlsx_bytes(pages: Sequence[Page]) -> bytes:
    # Imported late, as it would double the time that `clubscore score` takes over a CSV.
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    left, right = Alignment(horizontal="left", indent=1), Alignment(horizontal="right")
    rule = Border(top=Side("thin", color="999999"))
    for page in pages:
        sheet = book.create_sheet(page.name)

        def put(row: int, column: int, value: Cell, sheet=sheet):  # type: ignore[no-untyped-def]
            cell = sheet.cell(row, column, _guarded(value) if isinstance(value, str) else value)
            if isinstance(value, str):
                cell.data_type = "s"
                if value.startswith(("=", "+", "-", "@")):
                    cell.quotePrefix = True  # so that it is still text after an edit
            return cell

        for number, title in enumerate(page.titles, 1):
            put(number, 1, title).font = Font(_FONT, b=number == 1, sz=14 if number == 1 else 11)
        top = len(page.titles) + 2 if page.titles else 1
        for column, heading in enumerate(page.headings, 1):
            values = [row[column - 1] for row in page.rows]
            is_figures = any(isinstance(value, int | float) for value in values)
            head = put(top, column, heading)
            head.font = Font(_FONT, 11, b=True, color="FFFFFF")
            head.fill = PatternFill("solid", "1F4D3A")
            head.alignment = alignment = right if is_figures else left
            number_format = page.number_formats.get(heading)
            for index, value in enumerate(values):
                if value in (None, "") and index not in page.rules_above:
                    continue
                cell = put(top + 1 + index, column, value if value != "" else None)
                cell.alignment = alignment
                if number_format:
                    cell.number_format = number_format
                if index in page.rules_above:
                    cell.border = rule
            sizes = (6 if isinstance(value, float) else len(str(value or "")) for value in values)
            dimension = sheet.column_dimensions[get_column_letter(column)]
            dimension.width = min(max(len(heading), *sizes, 3) + 3, _WIDEST_COLUMN)
            if number_format:
                dimension.number_format = number_format
        sheet.freeze_panes = f"{get_column_letter(page.frozen_columns + 1)}{top + 1}"
        if page.unprinted_columns:
            last = get_column_letter(len(page.headings) - page.unprinted_columns)
            sheet.print_area = f"A1:{last}{top + len(page.rows)}"
        sheet.print_title_rows = f"{top}:{top}"
        sheet.page_setup.orientation = "landscape" if len(page.headings) > 9 else "portrait"
        sheet.sheet_properties.pageSetUpPr.fitToPage = True
        sheet.page_setup.fitToHeight = 0
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
