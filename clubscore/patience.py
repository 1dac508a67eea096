"""How long a server waits for the database before it answers “busy”. Commands wait longer."""

from typing import Any

from django.db.backends.signals import connection_created

SECONDS = 8  # under the entry screen's own patience, so that it hears why


def limit_waits() -> None:
    connection_created.connect(_limit_wait)


def _limit_wait(connection: Any, **_: Any) -> None:
    setting = "PRAGMA busy_timeout" if connection.vendor == "sqlite" else "SET lock_timeout"
    with connection.cursor() as cursor:
        cursor.execute(f"{setting} = {SECONDS * 1000}")
