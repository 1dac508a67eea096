"""How far a copy has got, which the facts of its session do not show."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from scoring.bridge.refusal import Refusal
from scoring.formats.bws.events import split
from scoring.formats.bws.jet import Database
from scoring.formats.bws.results import mark_of
from scoring.formats.bws.row import Tables
from scoring.formats.bws.sections import event_in, lettering


class Place(NamedTuple):
    section: str
    table: int
    round: int
    board: int

    def __str__(self) -> str:
        return f"Table {self.section}{self.table}, round {self.round}, board {self.board}"


@dataclass(frozen=True)
class Progress:
    last_row: int  # the highest ID among the results, which only grows
    last_mark: str
    marks: frozenset[str]
    places: frozenset[Place]  # with a row, even one that is erased or has no result
    hosts: Mapping[tuple[int, int], int] = field(default_factory=dict)  # NS, by round and table


def progress_in(data: bytes) -> list[Progress]:
    """Of each event, in the order of the file's parts. Two events may each have a section A."""
    return [_progress(own) for own, _ in split(Database(data).rows)]


def why_never_followed(data: bytes) -> str:
    """What no later copy will mend."""
    for tables, _ in split(Database(data).rows):
        rounds = tables("RoundData") or []
        if any(row.number("South") or row.number("West") for row in rounds):
            return "This is an individual, which cannot be followed. Score on phones or on paper."
        if event_in(tables("Section") or []) and len({row.number("Section") for row in rounds}) > 1:
            return "This is a teams event in several sections, which cannot be followed."
    return ""


def _progress(tables: Tables) -> Progress:
    section_of = lettering(tables("Section") or [])
    marks, places = {}, set()
    for row in tables("ReceivedData") or ():
        with suppress(Refusal):  # a row that the session's reader passes over too
            places.add(Place(section_of(row), *map(row.number, ("Table", "Round", "Board"))))
            marks[row.number("ID")] = mark_of(row)
    last = max(marks, default=0)
    hosts = {}
    for row in tables("RoundData") or ():
        with suppress(Refusal):
            hosts[row.number("Round"), row.number("Table")] = row.number("NSPair")
    return Progress(
        last, marks.get(last, ""), frozenset(marks.values()) - {""}, frozenset(places), hosts
    )
