"""Section, Tables and Settings: each section's letter, method, field, winners and missing pair."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from operator import itemgetter

from scoring.bridge.facts import Line, PairKey, PairLine
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Event, Method, Rules
from scoring.bridge.seats import Side
from scoring.bridge.section_groups import Group
from scoring.formats.bws.row import Row, Tables
from scoring.formats.numbering import count_winners

_METHODS = {1: Method.MATCHPOINTS, 2: Method.BUTLER, 3: Method.CROSS_IMPS}  # by ScoringType
_TEAMS = 4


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


def own_letter(section: Row, section_of: Callable[[Row], str]) -> str:
    return section_of(Row("Section", section.number("ID"), {"Section": section["ID"]}))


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


def event_in(sections: Sequence[Row]) -> Event | None:
    return Event.TEAMS if any(row.number("ScoringType") == _TEAMS for row in sections) else None


def method_in(sections: Sequence[Row]) -> Method | None:
    kinds = {row.number("ScoringType") for row in sections} - {0}
    if len(kinds) > 1:
        raise Refusal("Its sections are scored by different methods, so they are not one session.")
    return _METHODS.get(kinds.pop()) if kinds else None


def letters_in_play(
    sections: Sequence[Row], rows: Sequence[Row], lines: Sequence[Line]
) -> dict[int, str]:
    section_of, letters = lettering(sections), {}
    for number, row in sorted({row.number("Section"): row for row in rows}.items()):
        with suppress(Refusal):  # the file has no such section
            letters[number] = section_of(row)
    seated = {line.ns.section for line in lines}
    return {number: letter for number, letter in letters.items() if letter in seated}


def missing_pairs(
    sections: Sequence[Row],
    section_of: Callable[[Row], str],
    planned: Sequence[Line],
    entered: Sequence[Line],
) -> dict[str, PairKey]:
    """Positive is North-South and negative East-West. A pair with a score is not missing."""
    idle = {line.pair(side) for line in planned for side in Side}
    idle -= {line.pair(side) for line in entered if line.counts for side in Side}
    missing = {}
    for row in sections:
        if number := row.number("MissingPair"):
            letter = own_letter(row, section_of)
            # Some programs leave the sign off, which shows once North-South have a score.
            series = (PairLine.ALL, *[PairLine.NS] * (number > 0), PairLine.EW)
            keys = (PairKey(letter, line, abs(number)) for line in series)
            if key := next((key for key in keys if key in idle), None):
                missing[letter] = key
    return missing


def winners_in(sections: Sequence[Row], lines: Sequence[Line]) -> int:
    stated = {row.number("Winners") for row in sections}
    if stated == {2} and {line.ns for line in lines}.isdisjoint(line.ew for line in lines):
        return 2
    return 1 if stated == {1} else count_winners(lines)


def with_own_winners(
    rules: Rules, sections: Sequence[Row], letters: Mapping[int, str], lines: Sequence[Line]
) -> Rules:
    """A Mitchell keeps its two winners beside a Howell."""
    one_list: list[str] = []
    for group in rules.ranked_together(letters.values()):
        rows = [row for row in sections if letters.get(row.number("ID")) in group]
        if winners_in(rows, [line for line in lines if line.ns.section in group]) == 1:
            one_list += group
    if len(one_list) == len(letters):
        return rules
    return replace(rules, winners=2).with_one_list_in(one_list)
