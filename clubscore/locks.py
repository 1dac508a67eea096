"""Locks on the data folder.

An empty SQLite file is a lock that works on every system and ends with its process.
"""

import sqlite3
from contextlib import closing
from functools import cache

from clubscore.data_folder import data_folder

MIGRATING = 1  # the number of a PostgreSQL advisory lock
_PATIENCE = 600  # seconds


class Taken(Exception):
    pass


def sole_lock(name: str, seconds: float = _PATIENCE) -> closing[sqlite3.Connection]:
    return closing(_take(name, seconds, "BEGIN EXCLUSIVE"))


@cache
def use_data_folder() -> sqlite3.Connection:
    """Keeps `restore` out until this process ends. Any number of processes may do so at once."""
    return _take("use", _PATIENCE, "BEGIN", "SELECT 1 FROM sqlite_master")


def _take(name: str, seconds: float, *statements: str) -> sqlite3.Connection:
    lock = sqlite3.connect(data_folder() / f"{name}.lock", seconds, check_same_thread=False)
    try:
        # With no journal it writes nothing, and so works on a full disk.
        for statement in ("PRAGMA journal_mode=OFF", *statements):
            lock.execute(statement)
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Taken("another clubscore is busy with it") from error
        raise
    return lock
