"""Bridgemate databases (.bws): Access files that fill with results as a session is played."""

from scoring.formats.bws.jet import Database, is_access_file
from scoring.formats.bws.session import session_in
from scoring.formats.choices import Choices
from scoring.formats.contents import Contents


def recognises(data: bytes) -> bool:
    return is_access_file(data)


def read(data: bytes, choices: Choices) -> Contents:
    return session_in(Database(data).rows, choices)
