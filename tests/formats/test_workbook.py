import datetime

import pytest

from scoring.bridge.refusal import Refusal
from scoring.bridge.rulings import Ruling
from scoring.formats.reading import read_session
from scoring.formats.table.templates import traveller_template
from tests.formats.workbooks import edited, workbook, zipped

HEADINGS = ["Board", "NS", "EW", "Score"]
ROWS = [HEADINGS, [1, 1, 2, 430], [1.0, 3, 4, -50]]


def scores(data):
    return [line.result.score for line in read_session(data, "night").facts.lines]


def refusal(data):
    with pytest.raises(Refusal) as raised:
        read_session(data, "night")
    return str(raised.value)


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_template_imports(kind):
    reading = read_session(traveller_template(kind), kind)
    assert [line.result.score for line in reading.facts.lines] == [430, -50, 400, -470, 0, None]
    assert (reading.facts.date, reading.warnings) == (datetime.date(2025, 4, 22), ())


def test_the_sheet_is_found_by_its_headings():
    data = workbook(Notes=[["Tea at 8"]], Blank=[HEADINGS], Scores=[["Tuesday"], [], *ROWS])
    assert scores(data) == [430, -50]


def test_two_sheets_of_results_are_refused_unless_one_is_hidden():
    assert "“A” and “B” both hold results" in refusal(workbook(A=ROWS, B=ROWS))
    hide = lambda book: setattr(book["B"], "sheet_state", "hidden")  # noqa: E731
    assert scores(workbook(hide, A=ROWS, B=ROWS[:2])) == [430, -50]


def test_a_missing_heading_is_named_with_its_sheet():
    data = workbook(Notes=[["Tea"]], Scores=[["Board", "NS", "Score"], [1, 1, 430]])
    assert "Sheet “Scores”, row 1: There is no “ew” column" in refusal(data)


def test_an_understated_size_loses_no_rows():
    assert scores(edited(workbook(A=ROWS), b'ref="A1:D3"', b'ref="A1:A1"')) == [430, -50]


def test_real_dates_and_percentages():
    def as_percentages(book):
        book["A"]["D2"].number_format = book["A"]["E2"].number_format = "0%"

    headings = ["Board", "NS", "EW", "NS score", "EW score", "Date"]
    rows = [headings, [1, 1, 2, 0.6, 0.4, datetime.datetime(2025, 4, 3, 19, 30)]]
    facts = read_session(workbook(as_percentages, A=rows), "night").facts
    assert facts.date == datetime.date(2025, 4, 3)
    assert facts.lines[0].ruling == Ruling.artificial(60, 40)


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (datetime.date(2025, 1, 4), "made this a date, 2025-01-04"),
        (datetime.time(4, 30), "made this a time"),
        ("#N/A", "shows the error #N/A"),
        ("=400+30", "no saved value"),
    ],
)
def test_a_cell_with_no_usable_value_matters_only_in_a_known_column(cell, cause):
    message = refusal(workbook(A=[HEADINGS, [1, 1, 2, cell]]))
    assert message.startswith("night: Sheet “A”, row 2, column “Score”: ")
    assert cause in message
    assert scores(workbook(A=[[*HEADINGS, "MPs"], [1, 1, 2, 430, cell]])) == [430]


def test_a_formula_gives_its_saved_value():
    data = workbook(A=[HEADINGS, [1, 1, 2, "=400+30"]])
    assert scores(edited(data, b"</f><v />", b"</f><v>430</v>")) == [430]
    # The 0 that a program saves in place of working it out is not a pass-out.
    assert "no saved value" in refusal(edited(data, b"</f><v />", b"</f><v>0</v>"))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"<worksheet", b'<!DOCTYPE a [<!ENTITY e "1">]><worksheet', "declares a DTD"),
        (b"<sheetData>", b"<a>" * 60 + b"</a>" * 60 + b"<sheetData>", "50 levels deep"),
        (b"</sheetData>", b"", "damaged in xl/worksheets/sheet1.xml"),
        (b"</sheetData>", b"<row><c><v>1</v></c></row>" * 100_100, "100,000 results"),
    ],
    ids=["entity", "deep", "broken", "long"],
)
def test_bad_xml(old, new, cause):
    assert cause in refusal(edited(workbook(A=ROWS), old, new))


def test_the_unpacked_limit():
    assert "100 MB when unpacked" in refusal(zipped({"a.xml": bytes(101 * 1024 * 1024)}))


@pytest.mark.parametrize(
    ("data", "what"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "old format (.xls)"),
        (zipped({"mimetype": "", "content.xml": "<a/>"}), ".ods"),
        (zipped({"word/document.xml": "<a/>"}), "Word document"),
        (zipped({"night.csv": "board,ns,ew"}), "zip archive"),
        (b"%PDF-1.7\n", "a PDF"),
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b"\xff\xd8\xff\xe0", "a picture"),
        (b"", "file is empty"),
        (workbook(A=[]), "workbook is empty"),
        (workbook(A=ROWS)[:900], "damaged or cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_named(data, what):
    assert what in refusal(data)


@pytest.mark.parametrize(
    ("rows", "limit"),
    [
        (lambda: [f"{n},1,2" for n in range(1, 202)], "200 boards"),
        (lambda: [f"1,{n},{n + 600}" for n in range(1, 502)], "1,000 pairs"),
        (lambda: [f"1,{n},{n}" for n in range(1, 502)], "1,000 pairs"),
        (lambda: ["1,1,2"] * 100_100, "100,000 results"),
    ],
)
def test_a_limit_is_met_before_any_score_is_read(rows, limit):
    table = "board,ns,ew,score\n" + "".join(f"{row},junk\n" for row in rows())
    assert f"{limit} at most" in refusal(table.encode())
