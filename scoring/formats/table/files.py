"""A traveller table in each kind of file that can hold one."""

from dataclasses import replace
from functools import partial

from scoring.formats.choices import Choices
from scoring.formats.contents import Contents
from scoring.formats.grid import split_rows
from scoring.formats.parts import Part, read_chosen
from scoring.formats.table.headings import find_delimiter, missing_from
from scoring.formats.table.limits import check_length
from scoring.formats.table.reader import table_parts
from scoring.formats.text import decode_text
from scoring.formats.workbook import Sheet, choose_sheet, read_sheets


def read_text_table(data: bytes, choices: Choices) -> Contents:
    return read_chosen(text_table_parts(data, choices), choices)


def read_workbook_table(data: bytes, choices: Choices) -> Contents:
    return read_chosen(workbook_parts(data, choices), choices)


def text_table_parts(data: bytes, choices: Choices) -> list[Part]:
    warnings: list[str] = []
    text = decode_text(data, warnings)
    check_length(text)
    return table_parts(split_rows(text, find_delimiter(text)), choices, warnings)


def workbook_parts(data: bytes, choices: Choices) -> list[Part]:
    sheets = read_sheets(data)
    sheet = choose_sheet(sheets, lambda row: not missing_from(row), "results")
    # Failing that, the nearest miss is read, to say which heading it lacks.
    sheet = sheet or min(sheets, key=lambda sheet: min(len(missing_from(r)) for r in sheet.top))
    with sheet.naming_rows():
        parts = table_parts(sheet.rows(), choices)
    return [part._replace(read=partial(_read_on, sheet, part)) for part in parts]


def _read_on(sheet: Sheet, part: Part) -> Contents:
    with sheet.naming_rows():
        contents = part.read()
    return replace(contents, warnings=tuple(map(sheet.placed, contents.warnings)))
