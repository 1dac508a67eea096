"""Session and Section: the events that one Bridgemate server ran side by side."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache, partial

from scoring.bridge.grouped import grouped
from scoring.bridge.refusal import Refusal
from scoring.formats.bws.hands import cards_by_section
from scoring.formats.bws.row import Row, Tables
from scoring.formats.bws.sections import lettering
from scoring.formats.bws.session import session_in, title_and_date
from scoring.formats.choices import Choices
from scoring.formats.parts import Part, check_count, describe, with_the_same_cards

_BY_SECTION = ("ReceivedData", "RoundData", "PlayerNumbers", "HandRecord", "Tables")


def events_in(tables: Tables, choices: Choices) -> list[Part]:
    return [Part(partial(session_in, own, choices), words) for own, words in split(tables)]


def split(tables: Tables) -> list[tuple[Tables, str]]:
    """Each event's own rows, and its description if there are several."""
    tables = cache(tables)
    used = {
        row.number("Section"): row
        for name in ("RoundData", "ReceivedData")
        for row in tables(name) or ()
    }
    sections = {row.number("ID"): row for row in tables("Section") or ()}
    events = _events(tables, sorted(used), sections)
    check_count(len(events))
    if len(events) < 2:
        whole = _only(tables, used, sections) if used and used.keys() <= sections.keys() else tables
        return [(whole, "")]
    parts = []
    for numbers in events:
        own = _only(tables, numbers, sections)
        letter_of = lettering(own("Section") or [])
        parts.append((own, describe(*_heading(own), [letter_of(used[each]) for each in numbers])))
    return parts


def _events(tables: Tables, used: Sequence[int], sections: dict[int, Row]) -> list[list[int]]:
    """Sections are one event if they have the same session, method and cards."""
    session, method = (_stated(sections, used, column) for column in ("Session", "ScoringType"))
    alike = grouped(used, lambda number: (session(number), method(number)))
    cards = {}
    with suppress(Refusal):  # reading the session warns of it
        cards = cards_by_section(tables("HandRecord") or ())
    events = [
        event
        for numbers in alike.values()
        for event in with_the_same_cards({number: cards.get(number, {}) for number in numbers})
    ]
    return sorted(events, key=lambda numbers: (session(numbers[0]), numbers))


def _stated(sections: dict[int, Row], used: Sequence[int], column: str) -> Callable[[int], int]:
    """A section that leaves the column empty goes with the rest, if they agree."""
    values = {number: sections[number].number(column) for number in used if number in sections}
    given = set(values.values()) - {0}
    usual = given.pop() if len(given) == 1 else 0
    return lambda number: values.get(number) or usual


def _only(tables: Tables, numbers: Collection[int], sections: dict[int, Row]) -> Tables:
    """The database as it would be with only these sections."""
    sessions = {sections[number].number("Session") for number in numbers if number in sections}

    def rows(name: str) -> list[Row] | None:
        if (found := tables(name)) is None:
            return None
        if name in _BY_SECTION:
            return [row for row in found if row.number("Section") in numbers]
        if name == "Section":
            return [row for row in found if row.number("ID") in numbers]
        if name == "Session" and len(found) > 1:
            return [row for row in found if row.number("ID") in sessions]
        return found

    return rows


def _heading(tables: Tables) -> tuple[str, object]:
    with suppress(Refusal):
        return title_and_date(tables("Session") or [])
    return "", None
