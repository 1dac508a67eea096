"""Who sat at the table: sections, pair numbers and names."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from scoring.bridge.facts import MAX_NUMBER, EntrantKey, PairKey, PairLine, Person, entrant_key
from scoring.bridge.refusal import Refusal
from scoring.formats.names import read_names
from scoring.formats.numerals import number_up_to, whole_number
from scoring.formats.table.headings import Column
from scoring.formats.table.records import Record

LONE_SECTION = "A"
_NOBODY = {"", "0", "bye", "sitout", "sit out", "sit-out", "phantom"}
_LINE = "(N[-/]?S|E[-/]?W)"


def read_sections(records: Sequence[Record]) -> list[str]:
    """Each record's section letter."""
    if len({record[Column.SECTION].upper() for record in records}) == 1:
        return [LONE_SECTION] * len(records)
    letters = [record.read(Column.SECTION, _parse_section) for record in records]
    return letters if len(set(letters)) > 1 else [LONE_SECTION] * len(records)


def _parse_section(text: str) -> str:
    name = text.upper().removeprefix("SECTION").strip()
    if not name:
        raise Refusal("The section is missing. Other lines have one.")
    if number := number_up_to(len(ascii_uppercase), name):
        return ascii_uppercase[number - 1]
    if not re.fullmatch("[A-Z]{1,2}", name):
        raise Refusal(f"“{text}” is not a section. Use a letter, such as A or B.")
    return name


def is_nobody(text: str) -> bool:
    return text.casefold() in _NOBODY


def read_pair(record: Record, column: Column, section: str) -> PairKey:
    """As written: a bare number's line is `ALL` until the numbering is settled."""
    text = record[column]
    if not text:
        raise record.refusal("The pair number is missing.", column)
    line, number = PairLine.ALL, whole_number(text)
    if number is None:
        own_section = re.escape(record[Column.SECTION].upper())
        pattern = rf"(?:PAIR|#|{own_section})?{_LINE}?([0-9]{{1,9}}){_LINE}?"
        found = re.fullmatch(pattern, re.sub(r"[ ()]", "", text.upper()))
        if found and not (found[1] and found[3]):
            number = int(found[2])
            line = PairLine(re.sub("[-/]", "", found[1] or found[3] or "ALL"))
    if not number or number > MAX_NUMBER:
        raise record.refusal(
            f"“{text}” is not a pair. Write a number from 1 to {MAX_NUMBER}, or 3NS or 3EW.", column
        )
    return PairKey(section, line, number)


def read_entrant(record: Record, column: Column, section: str, noun: str) -> EntrantKey:
    """Where all are numbered in one series. `noun` is team, pair or player."""
    text = record[column]
    if not text:
        raise record.refusal(f"The {noun} number is missing.", column)
    bare = re.sub(rf"(?i)^(?:{noun}|#) ?| ?{_LINE}$", "", text)
    own_section = record[Column.SECTION].upper()
    bare = bare.upper().removeprefix(own_section) if own_section.isalpha() else bare
    if not (number := number_up_to(MAX_NUMBER, bare)):
        fault = f"“{text}” is not a {noun}. Write a number from 1 to {MAX_NUMBER}."
        raise record.refusal(fault, column)
    return entrant_key(number, section)


def parse_names(text: str) -> tuple[Person, ...]:
    return tuple(map(Person, read_names(text))) or (Person(""),)
