"""A file of several events is read in parts, and each part is a session."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from scoring.bridge.refusal import Refusal
from scoring.bridge.section_groups import group_words
from scoring.formats.choices import Choices
from scoring.formats.contents import Contents

MAX_PARTS = 100
_LONGEST_DETAIL = 80

Section = TypeVar("Section")


class Part(NamedTuple):
    """Read only when asked for, so that a fault in one event does not cost the others."""

    read: Callable[[], Contents]
    description: str = ""  # what tells it from the file's other parts


def describe(title: str, date: object = None, sections: Sequence[str] = ()) -> str:
    """“Novice Pairs, 2026-03-16, sections B and C”."""
    details = (title, str(date or ""), group_words(sections))
    return ", ".join(detail[:_LONGEST_DETAIL] for detail in details if detail)


def check_count(count: int) -> None:
    if count > MAX_PARTS:
        raise Refusal(f"The file is over the limit of {MAX_PARTS} events.")


def chosen_part(parts: Sequence[Part], choices: Choices) -> int:
    """Its number, counted from 1."""
    if (number := choices.part) is None and len(parts) == 1:
        return 1
    if number is not None and 1 <= number <= len(parts):
        return number
    if len(parts) == 1:
        raise Refusal(f"There is no part {number}: the file holds one event.")
    listed = "".join(
        f"\n  {index}. {part.description or 'No title'}" for index, part in enumerate(parts, 1)
    )
    fault = "" if number is None else f"There is no part {number}. "
    raise Refusal(f"{fault}The file holds {len(parts)} events. Choose one with --part N:{listed}")


def read_chosen(parts: Sequence[Part], choices: Choices) -> Contents:
    return parts[chosen_part(parts, choices) - 1].read()


def with_the_same_cards(cards: Mapping[Section, Mapping[int, Hashable]]) -> list[list[Section]]:
    """Sections that can share a session, from each one's deals by board number.

    A deal or two that differ are a fouled board or a slip, not another set of boards.
    """
    sets: list[tuple[list[Section], dict[int, Hashable]]] = []
    for section, own in cards.items():
        for sections, known in sets:
            common = own.keys() & known.keys()
            if 2 * sum(own[board] != known[board] for board in common) < max(len(common), 1):
                sections.append(section)
                known.update({**own, **known})
                break
        else:
            sets.append(([section], dict(own)))
    return [sections for sections, _ in sets]
