"""The sheets of an XLSX workbook, as the same rows of tidy cells that delimited text gives."""

import datetime
import io
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice, repeat
from typing import Any, NamedTuple

from scoring.bridge.refusal import Refusal
from scoring.formats.archive import survey_workbook
from scoring.formats.grid import DateCell, Row, Unreadable, tidy
from scoring.formats.table.headings import MOST_TITLE_ROWS
from scoring.formats.text import plain_text

_MOST_ROWS = 1_048_576  # in any spreadsheet
_MOST_COLUMNS = 256
_UNCALCULATED = (
    "This formula has no saved value. Open the workbook in a spreadsheet and save it again."
)


class Sheet(NamedTuple):
    name: str
    top: list[Row]  # where any headings must be
    rows: Callable[[], Iterator[Row]]
    hidden: bool

    def placed(self, message: str) -> str:
        """A message about a line of text, reworded for a row of this sheet."""
        message = re.sub(r"\bon line (?=\d)", "on row ", message)
        return re.sub(r"^Line (?=\d)", lambda _: f"Sheet “{self.name}”, row ", message)

    @contextmanager
    def naming_rows(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise Refusal(self.placed(str(refusal))) from refusal


def read_sheets(data: bytes) -> list[Sheet]:
    """Those that hold anything."""
    # Imported late, as it would double the time that `clubscore score` takes over a CSV.
    from openpyxl import load_workbook

    with _refusing_damage():
        survey = survey_workbook(data)

        def opened(values: bool) -> list[Any]:
            book = load_workbook(
                io.BytesIO(survey.trimmed), True, data_only=values, keep_links=False
            )
            return list(book.worksheets)

        pages = opened(values=True)
        formulas = opened(values=False) if survey.has_formulas else [None] * len(pages)
        sheets = [
            _sheet(*both, survey.never_calculated) for both in zip(pages, formulas, strict=True)
        ]
    if not any(sheet.top for sheet in sheets):
        raise Refusal("The workbook is empty.")
    return [sheet for sheet in sheets if sheet.top]


def choose_sheet(sheets: list[Sheet], fits: Callable[[Row], bool], holding: str) -> Sheet | None:
    """The one with a row of headings that `fits`, and with something under them."""
    headed = [sheet for sheet in sheets if any(map(fits, sheet.top))]
    filled = [sheet for sheet in headed if any(map(fits, sheet.top[:-1]))] or headed[:1]
    shown = [sheet for sheet in filled if not sheet.hidden] or filled
    if len(shown) > 1:
        raise Refusal(
            f"The sheets “{shown[0].name}” and “{shown[1].name}” both hold {holding}. "
            "Put them on one sheet, or save each as a file of its own."
        )
    return shown[0] if shown else None


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # about styles that it drops
            yield
    except Refusal:
        raise
    except Exception as error:  # neither zipfile nor openpyxl keeps to any one kind for bad files
        cause = str(error.__cause__ or error).partition("\n")[0][:100].rstrip(".")
        raise Refusal(f"The workbook is damaged or cut short ({cause}).") from error


def _sheet(page: Any, formulas: Any, never_calculated: bool) -> Sheet:
    def cells_of(page: Any) -> Iterator[Any]:
        page.reset_dimensions()  # some programs understate them, which would lose rows
        return islice(page.iter_rows(), _MOST_ROWS)

    def rows() -> Iterator[Row]:
        written = cells_of(formulas) if formulas else repeat(())
        with _refusing_damage():
            for number, (cells, sources) in enumerate(
                zip(cells_of(page), written, strict=False), 1
            ):
                if not cells:
                    continue
                texts = [_text(cell) for cell in cells[:_MOST_COLUMNS]]
                for index, source in enumerate(sources[:_MOST_COLUMNS]):
                    if source.data_type == "f" and _has_no_value(cells[index], never_calculated):
                        texts[index] = Unreadable("=", _UNCALCULATED)
                if any(texts):
                    yield Row(number, tuple(texts))

    top = list(islice(rows(), MOST_TITLE_ROWS + 2))
    return Sheet(page.title, top, rows, page.sheet_state != "visible")


def _has_no_value(cell: Any, never_calculated: bool) -> bool:
    """A formula may rightly give an empty text. Some programs save 0 for every formula."""
    if cell.value is None:
        return bool(cell.data_type != "str")
    return never_calculated and cell.value == 0


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return Unreadable(value, f"The spreadsheet shows the error {value} here.")
    if isinstance(value, str):
        return tidy(plain_text(value))
    if isinstance(value, datetime.date):
        return DateCell(value.isoformat()[:10])
    if isinstance(value, datetime.time | datetime.timedelta):
        return Unreadable(str(value), f"The spreadsheet has made this a time, {value}. Retype it.")
    if isinstance(value, bool):
        return str(value).upper()
    if "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format):
        return f"{value * 100:.12g}%"
    return f"{value:.15g}"  # the digits that a spreadsheet shows, without a float's last error
