"""Noting that a table's phone is still there, without ever waiting to do so."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import DatabaseError, connection

_NOTE = "UPDATE scoring_livetable SET heard_at = %s WHERE id IN "
_THE_TABLE = "(SELECT id FROM scoring_livetable WHERE id = %s{})"


def note_heard(table_id: int, now: datetime.datetime) -> None:
    """If the database is busy, full or read-only, the next poll tries again."""
    on_sqlite = connection.vendor == "sqlite"
    sql = _NOTE + _THE_TABLE.format("" if on_sqlite else " FOR NO KEY UPDATE SKIP LOCKED")
    with suppress(DatabaseError), _in_passing(), connection.cursor() as cursor:
        cursor.execute(sql, [connection.ops.adapt_datetimefield_value(now), table_id])


@contextmanager
def _in_passing() -> Iterator[None]:
    """SQLite has one lock: neither queue for it, nor hold it while the disk is flushed."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        usual = {}
        try:
            for name, value in {"busy_timeout": 0, "synchronous": "NORMAL"}.items():
                usual[name] = cursor.execute(f"PRAGMA {name}").fetchone()[0]
                cursor.execute(f"PRAGMA {name} = {value}")
            yield
        finally:
            for name, value in usual.items():
                cursor.execute(f"PRAGMA {name} = {value}")
