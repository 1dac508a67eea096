"""How far a copy has got, which the facts of its session do not show."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from scoring.bridge.refusal import Refusal
from scoring.formats.bws.events import split
from scoring.formats.bws.jet import Database
from scoring.formats.bws.results import mark_of
from scoring.formats.bws.row import Tables
from scoring.formats.bws.sections import lettering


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


def progress_in(data: bytes) -> list[Progress]:
    """Of each event, in the order of the file's parts. Two events may each have a section A."""
    return [_progress(own) for own, _ in split(Database(data).rows)]


def _progress(tables: Tables) -> Progress:
    section_of = lettering(tables("Section") or [])
    marks, places = {}, set()
    for row in tables("ReceivedData") or ():
        with suppress(Refusal):  # a row that the session's reader passes over too
            places.add(Place(section_of(row), *map(row.number, ("Table", "Round", "Board"))))
            marks[row.number("ID")] = mark_of(row)
    last = max(marks, default=0)
    return Progress(last, marks.get(last, ""), frozenset(marks.values()) - {""}, frozenset(places))
