"""Bridgemate databases (.bws): Access files that fill with results as a session is played."""

from scoring.formats.bws.events import events_in
from scoring.formats.bws.jet import Database, is_access_file
from scoring.formats.choices import Choices
from scoring.formats.contents import Contents
from scoring.formats.parts import Part, read_chosen

recognises = is_access_file


def read(data: bytes, choices: Choices) -> Contents:
    return read_chosen(parts(data, choices), choices)


def parts(data: bytes, choices: Choices) -> list[Part]:
    return events_in(Database(data).rows, choices)
