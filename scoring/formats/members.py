"""A club's members list: names, and their numbers with the national body."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from scoring.bridge.facts import Person
from scoring.bridge.refusal import Refusal
from scoring.formats.archive import is_zip
from scoring.formats.grid import DELIMITERS, Row, check_readable, split_rows
from scoring.formats.numerals import membership_number
from scoring.formats.table.headings import MOST_TITLE_ROWS, Column, column_of, missing_from
from scoring.formats.text import MAX_FILE_BYTES, decode_text
from scoring.formats.workbook import choose_sheet, read_sheets

MOST_MEMBERS = 20_000
_LONGEST_NAME = 120

_NUMBER = "(?:no|nr|num|number|id|#)"
_BODY = "(?:national|nat|ebu|acbl|abf|wbu|sbu|nibu|cbai|nzb|nzbridge|cbf|ffb|dbv|nbb|nbo|wbf)"
_MEMBER = "(?:member(?:ship)?|player)"
_SPELLINGS = {
    "name": "(?:full|members?|players?)?names?|members?|players?",
    "first": "(?:first|given|christian|fore)names?|first",
    "last": "(?:last|family|sur)names?|last",
    "national": f"{_BODY}{_MEMBER}?{_NUMBER}?",
    # These may be the club's own numbers, so they serve only where no column names a national body.
    "number": f"{_MEMBER}{_NUMBER}|membership",
    "bare": "number",
}
_SUFFIX = r"(?i)(?:jn?r|sn?r|i{2,3}|iv|[omc]be|m\.?d|ph\.?d)\.?"
_TOTAL = r"(?i)(?:grand |sub)?(?:totals?|sum|count)(?:\b[\W\d]*(?:members|players))?[\W\d]*"
_RESULT_HEADING = r"(?i)\s*(?:board|bd|place|pos(?:ition)?|pair|score|percent(?:age)?|%)\s*"
_NUMBER_CELL = r"(?:[A-Za-z#]{0,4}[ ./-]?[0-9][\w ./-]*)?"
_NEEDS = "A members list needs a “name” column, or “first name” and “last name”."


def looks_like_members(data: bytes) -> bool:
    """It has a heading for names, and none of a traveller table's."""
    try:
        tops = [sheet.top for sheet in read_sheets(data)] if is_zip(data) else [_text_top(data)]
    except Refusal:
        return False
    rows = [row for top in tops for row in top]
    headings = [row for row in rows if _is_headings(row)]
    is_results = any(len(missing_from(row)) < 2 for row in rows) or any(
        re.fullmatch(_RESULT_HEADING, cell) for row in headings for cell in row.cells
    )
    return bool(headings) and not is_results


def read_members(data: bytes, name: str) -> tuple[list[Person], list[str]]:
    """The members and any warnings. `name` is the file's, for messages."""
    try:
        if len(data) > MAX_FILE_BYTES:
            raise Refusal("The file is over the limit of 20 MB.")
        if not is_zip(data):
            text = decode_text(data)
            return _read_rows(split_rows(text, _delimiter(text)))
        sheets = read_sheets(data)
        sheet = choose_sheet(sheets, _is_headings, "names") or sheets[0]
        with sheet.naming_rows():
            members, warnings = _read_rows(sheet.rows())
        return members, [sheet.placed(warning) for warning in warnings]
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from refusal


def _kind(heading: str) -> str | None:
    letters = re.sub(r"[^\w#]|_", "", heading.casefold())
    return next((kind for kind, form in _SPELLINGS.items() if re.fullmatch(form, letters)), None)


def _is_headings(row: Row) -> bool:
    kinds = set(map(_kind, row.cells))
    is_results = Column.BOARD in map(column_of, row.cells) and not missing_from(row)
    return not is_results and ("name" in kinds or {"first", "last"} <= kinds)


def _best_headings(top: Iterable[Row]) -> Row | None:
    """The fullest, because a title such as “Members” could pass for a heading."""
    return max(filter(_is_headings, top), key=_fullness, default=None)


def _fullness(row: Row | None) -> tuple[int, int]:
    return (len(set(map(_kind, row.cells)) - {None}), sum(map(bool, row.cells))) if row else (0, 0)


def _top(text: str, delimiter: str) -> list[Row]:
    rows = (row for line in text[:50_000].split("\n") for row in split_rows(line, delimiter))
    return list(islice(rows, MOST_TITLE_ROWS + 1))


def _delimiter(text: str) -> str:
    """Tabs come first, so that a lone column of “Birch, Ada” is not split."""
    choices = sorted(DELIMITERS, key=lambda delimiter: delimiter != "\t")
    return max(choices, key=lambda delimiter: _fullness(_best_headings(_top(text, delimiter))))


def _text_top(data: bytes) -> list[Row]:
    text = decode_text(data)
    return [row for delimiter in DELIMITERS for row in _top(text, delimiter)]


def _columns(headings: Row) -> dict[str, int]:
    found: dict[str | None, list[int]] = {}
    for index, heading in enumerate(headings.cells):
        found.setdefault(_kind(heading), []).append(index)
    if "last" in found and "first" not in found:
        found["first"] = found["name"]  # as in “Name, Surname”
    elif "first" in found and "last" not in found:
        found["last"] = found["name"]
    chosen = {kind: found[kind] for kind in (("first", "last") if "last" in found else ("name",))}
    if numbers := found.get("national") or found.get("number") or found.get("bare"):
        chosen["number"] = numbers
    for kind, indexes in chosen.items():
        if len(indexes) > 1:
            one, other = (headings.cells[index] for index in indexes[:2])
            what = {"number": "membership number", "name": "name"}.get(kind, f"{kind} name")
            raise Refusal(
                f"Line {headings.number}: Either “{one}” or “{other}” could be the {what}. "
                "Rename or remove one."
            )
    return {kind: indexes[0] for kind, indexes in chosen.items()}


def _read_rows(rows: Iterator[Row]) -> tuple[list[Person], list[str]]:
    held = list(islice(rows, MOST_MEMBERS + MOST_TITLE_ROWS + 2))
    headings = _best_headings(held[: MOST_TITLE_ROWS + 1])
    if headings is None:
        raise Refusal(f"No line of headings was found. {_NEEDS}")
    columns = _columns(headings)
    under = [row for row in held if row.number > headings.number]
    if len(under) > MOST_MEMBERS:
        raise Refusal(f"A members list can have {MOST_MEMBERS:,} names at most.")
    members: dict[str, tuple[Person, int]] = {}
    warnings = []
    for row in under:
        if row.cells == headings.cells:
            continue
        person = _person(row, headings, columns)
        if not any(map(str.isalpha, person.name)):
            warnings.append(f"Line {row.number}: There is no name. Skipped.")
            continue
        if re.fullmatch(_TOTAL, person.name):
            warnings.append(f"Line {row.number}: “{person.name}” is not a member. Skipped.")
            continue
        if "&" in person.name:
            warnings.append(f"Line {row.number}: “{person.name}” is two people. Skipped.")
            continue
        if not re.fullmatch(_NUMBER_CELL, person.national_number):
            fault = f"“{person.national_number}” is not a membership number, and is left out."
            warnings.append(f"Line {row.number}: {fault}")
            person = Person(person.name)
        key = person.national_number.lstrip("0") or person.name.casefold()
        first, line = members.setdefault(key, (person, row.number))
        if first.name.casefold() != person.name.casefold():
            raise Refusal(
                f"Line {row.number}: {person.name} has the number {person.national_number}, "
                f"and so has {first.name} on line {line}."
            )
        if line != row.number:
            warnings.append(f"Line {row.number}: {person.name} is already on line {line}. Skipped.")
    if not members:
        raise Refusal("There are no names under the headings.")
    return [person for person, _ in members.values()], warnings


def _person(row: Row, headings: Row, columns: dict[str, int]) -> Person:
    if any(row.cells[len(headings.cells) :]):
        raise Refusal(
            f"Line {row.number}: There are {len(row.cells)} cells under {len(headings.cells)} "
            "headings. A name like Birch, Ada needs quotation marks around it."
        )
    cells = dict.fromkeys(("name", "first", "last", "number"), "")
    for kind, index in columns.items():
        cell = row.cells[index] if index < len(row.cells) else ""
        try:
            check_readable(cell)
            cells[kind] = membership_number(cell) if kind == "number" else cell
        except Refusal as refusal:
            place = f"Line {row.number}, column “{headings.cells[index]}”"
            raise Refusal(f"{place}: {refusal}") from refusal
    first, last = cells["first"], cells["last"]
    if " " in first and first.casefold().endswith(f" {last.casefold()}"):
        last = ""  # a full name beside a surname to sort by
    elif last.casefold().startswith(f"{first.casefold()} ") or last.endswith(f", {first}"):
        first, last = "", _first_name_first(last)
    name = _first_name_first(cells["name"]) or f"{first} {last}".strip()
    if len(name) > _LONGEST_NAME:
        raise Refusal(f"Line {row.number}: A name can have {_LONGEST_NAME} letters at most.")
    return Person(name, cells["number"])


def _first_name_first(name: str) -> str:
    """`Birch, Ada` is Ada Birch, but `Finn Reed, Jr.` is as he stands."""
    parts = [part.strip() for part in name.split(",")]
    if len(parts) != 2 or re.fullmatch(_SUFFIX, parts[1]):
        return name
    return f"{parts[1]} {parts[0]}".strip()
