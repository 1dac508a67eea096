"""Section, Tables and Settings: each section's letter, and which sections are one field."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from operator import itemgetter

from scoring.bridge.refusal import Refusal
from scoring.bridge.section_groups import Group
from scoring.formats.bws.row import Row, Tables


def lettering(sections: Sequence[Row]) -> Callable[[Row], str]:
    """Sections with no letters of their own run A to Z, then AA to ZZ, as a Bridgemate's do."""
    letters = {row.number("ID"): row.text("Letter").upper() for row in sections}
    plain = all(name.isascii() and name.isalpha() and len(name) < 4 for name in letters.values())
    if not plain or len(set(letters.values())) < len(letters):
        letters = {}

    def section_of(row: Row) -> str:
        number = row.number("Section")
        if number in letters:
            return letters[number]
        if letters or not 1 <= number <= 78:
            raise Refusal(f"{row.place}: the file has no section {number}.")
        return chr(ord("A") + (number - 1) % 26) * ((number + 25) // 26)

    return section_of


def letters_by_id(sections: Sequence[Row], numbers: Iterable[int]) -> dict[int, str]:
    """Of those sections that the file has."""
    section_of, letters = lettering(sections), {}
    for number in numbers:
        with suppress(Refusal):
            letters[number] = section_of(Row("Section", number, {"Section": number}))
    return letters


def fields_in(tables: Tables, letters: Mapping[int, str], warnings: list[str]) -> list[Group]:
    """A table's Group names its field. With none, GroupSections joins all such sections."""
    groups: dict[int, Counter[int]] = defaultdict(Counter)
    for row in tables("Tables") or ():
        if group := row.number("Group"):
            groups[row.number("Section")][group] += 1
    settings = {row.number("Section"): row for row in tables("Settings") or ()}
    fields: dict[int | str, list[str]] = defaultdict(list)
    for number, letter in sorted(letters.items(), key=itemgetter(1)):
        setting = settings.get(number) or next(iter(settings.values()), None)
        if own := groups[number].most_common():
            fields[own[0][0]].append(letter)
        else:
            fields[0 if setting and setting.number("GroupSections") else letter].append(letter)
        if len(own) > 1:
            warnings.append(
                f"The tables of section {letter} are in different groups. "
                "The whole section is scored with most of them."
            )
    return list(map(tuple, fields.values()))
