"""A traveller table in each kind of file that can hold one."""

from dataclasses import replace

from scoring.formats.choices import Choices
from scoring.formats.contents import Contents
from scoring.formats.grid import split_rows
from scoring.formats.table.headings import find_delimiter, missing_from
from scoring.formats.table.limits import check_length
from scoring.formats.table.reader import read_traveller_table
from scoring.formats.text import decode_text
from scoring.formats.workbook import choose_sheet, read_sheets


def read_text_table(data: bytes, choices: Choices) -> Contents:
    text = decode_text(data)
    check_length(text)
    return read_traveller_table(split_rows(text, find_delimiter(text)), choices)


def read_workbook_table(data: bytes, choices: Choices) -> Contents:
    sheets = read_sheets(data)
    sheet = choose_sheet(sheets, lambda row: not missing_from(row), "results")
    # Failing that, the nearest miss is read, to say which heading it lacks.
    sheet = sheet or min(sheets, key=lambda sheet: min(len(missing_from(r)) for r in sheet.top))
    with sheet.naming_rows():
        contents = read_traveller_table(sheet.rows(), choices)
    return replace(contents, warnings=tuple(map(sheet.placed, contents.warnings)))
