"""What spreadsheets put around a table: totals, and rows with nothing in them."""

import datetime
import io
import tracemalloc
import zipfile

import pytest

from scoring.bridge.refusal import Refusal
from scoring.formats.archive import survey_workbook
from scoring.formats.reading import read_session
from tests.formats.workbooks import SHEET, edited, workbook

RESULTS = ["1,1,2,420", "1,3,4,450"]


@pytest.mark.parametrize(
    "total", ["Total,,,,870", "TOTALS:,2,4,6,870", "Grand total,,,,", "Sum,,,,9"]
)
@pytest.mark.parametrize(
    ("heading", "cell"), [("date", "2025-03-18"), ("title", "Summer Pairs"), ("day", "Tuesday")]
)
def test_a_total_row_under_any_first_column(heading, cell, total):
    rows = [f"{heading},board,ns,ew,score", *(f"{cell},{row}" for row in RESULTS), total]
    reading = read_session("\n".join(rows).encode(), "night")
    assert [line.result.score for line in reading.facts.lines] == [420, 450]
    (warning,) = reading.warnings
    assert warning.endswith("is not a result. Skipped.")


def test_a_total_row_under_a_workbooks_dates():
    day = datetime.date(2025, 3, 18)
    rows = [["Date", "Board", "NS", "EW", "Score"], [day, 1, 1, 2, 420], ["Total", 1, 1, 2, "=E2"]]
    assert read_session(workbook(A=rows), "night").facts.date == day


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_rows_of_bare_commas_take_little_memory(ending):
    data = "board,ns,ew,score,title\n1,1,2,420,Fête\n".encode("cp1252") + (b",,," + ending) * 50_000
    read_session(data[:60], "so that imports and patterns are not counted")
    tracemalloc.start()
    try:
        read_session(data, "night")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 8 * len(data)


def test_a_row_wider_than_any_spreadsheet_is_refused():
    with pytest.raises(Refusal, match=r"Line 2: .* 16,384 columns"):
        read_session(b"board,ns,ew,score\n1,1,2,420" + b"," * 60_000, "night")


def test_formatted_rows_are_never_parsed_and_later_rows_keep_their_numbers():
    data = workbook(A=[["Board", "NS", "EW", "Score"], [1, 1, 2, 420]])
    formatted = (
        b'<row r="3" s="1" customFormat="1"/><row r="4"><c r="A4" s="0"/><c r="B4" s="0"></c></row>'
        b'<row r="9"><c r="A9" s="0"/><c r="D9"><v>5</v></c></row></sheetData>'
    )
    data = edited(data, b"</sheetData>", formatted)
    with zipfile.ZipFile(io.BytesIO(survey_workbook(data).trimmed)) as archive:
        assert archive.read(SHEET).count(b"<row ") == 3
    assert read_session(data, "night").warnings[0].startswith("Sheet “A”, row 9: “5” is not")
