"""Telling events apart in a file that only repeats a title and a date beside its results."""

import datetime
import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from scoring.formats.choices import Choices
from scoring.formats.parts import check_count

_PLACE_IN_EVENT = re.compile(r"\b(section [a-z0-9]{1,2}|(round|board|table) [0-9]+)\b|\W")


class Occasion(NamedTuple):
    title: str = ""
    date: datetime.date | None = None
    session: str = ""


Results = Counter[tuple[str, int]]  # how many each section has on each board


def as_events(results: Mapping[Occasion, Results], choices: Choices) -> list[list[Occasion]]:
    """One event unless it is plain that there are more: a title or a date may be a slip."""
    if len(results) < 2 or any(max(own.values(), default=2) < 2 for own in results.values()):
        return [list(results)]
    if choices.date and choices.part is None and len(_events(results, by_date=False)) == 1:
        return [list(results)]
    return _events(results, by_date=True)


def _events(results: Mapping[Occasion, Results], by_date: bool) -> list[list[Occasion]]:
    events: list[tuple[list[Occasion], Results]] = []
    for occasion, own in results.items():
        for occasions, held in reversed(events):
            if not (own and held and _differ(occasions[0], held, occasion, own, by_date)):
                occasions.insert(len(occasions) if held else 0, occasion)
                held.update(own)
                break
        else:
            events.append(([occasion], own.copy()))
            check_count(len(events))
    return [occasions for occasions, _ in events]


def _differ(one: Occasion, ours: Results, other: Occasion, theirs: Results, by_date: bool) -> bool:
    if not ours.keys().isdisjoint(theirs):
        return True
    boards = [{board for _, board in results} for results in (ours, theirs)]
    if min(map(len, boards)) < 2 and boards[0].isdisjoint(boards[1]):
        return False
    # Play may run past midnight.
    if by_date and one.date and other.date and abs((one.date - other.date).days) > 1:
        return True
    titles = {_PLACE_IN_EVENT.sub("", each.title.casefold()) for each in (one, other)}
    return len(titles - {""}) > 1 or one.session != other.session
