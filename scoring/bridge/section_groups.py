"""Which sections go together, to be scored or to be ranked.

A grouping is written `A+B/C`. Sections that it does not name make one group, so the empty
grouping keeps them all together.
"""

import re
from collections.abc import Iterable, Sequence

from scoring.bridge.grouped import grouped
from scoring.bridge.refusal import Refusal

Group = tuple[str, ...]

LONGEST_GROUPING = 12_000  # every pair of the largest session in a section of its own


def tidy_grouping(text: str) -> str:
    letters = re.split("[+/]", text.upper())
    well_formed = all(re.fullmatch(r"\w{1,10}", letter) for letter in letters)
    if len(text) > LONGEST_GROUPING or not well_formed or len(set(letters)) < len(letters):
        raise Refusal(f"“{text}” does not group the sections. Name each once, like A+B/C.")
    return text.upper()


def groups_among(sections: Iterable[str], grouping: str) -> list[Group]:
    named = {letter: group for group in grouping.split("/") for letter in group.split("+")}
    groups = grouped(sorted(sections), lambda letter: named.get(letter, ""))
    return list(map(tuple, groups.values()))


def grouping_of(groups: Iterable[Iterable[str]]) -> str:
    names = sorted(group_name(sorted(group)) for group in groups)
    return "/".join(names) if len(names) > 1 else ""


def linked(groups: Iterable[Iterable[str]]) -> list[Group]:
    """Groups that share a section, joined into one."""
    joined: dict[str, set[str]] = {}
    for group in groups:
        members = set(group)
        members.update(*(joined.get(letter, ()) for letter in members.copy()))
        joined |= dict.fromkeys(members, members)
    return sorted({tuple(sorted(members)) for members in joined.values()})


def group_name(group: Sequence[str]) -> str:
    return "+".join(group)


def group_words(group: Sequence[str]) -> str:
    """“section C”, or “sections A and B”."""
    if len(group) < 2:
        return "".join(f"section {letter}" for letter in group)
    return f"sections {', '.join(group[:-1])} and {group[-1]}"


def group_title(group: Sequence[str]) -> str:
    return group_words(group).replace("s", "S", 1)


def scoring_words(groups: Sequence[Group]) -> str:
    """Empty for one field, which needs no comment."""
    if len(groups) < 2:
        return ""
    alone = [group[0] for group in groups if len(group) == 1]
    if len(alone) == len(groups):
        return "Each section is scored on its own."
    words = [f"{group_title(group)} are scored as one field." for group in groups if len(group) > 1]
    if alone:
        words.append(f"{group_title(alone)} {'are each' if alone[1:] else 'is'} scored separately.")
    return " ".join(words)
