"""Taking turns to write. Each lock lasts until its transaction ends.

SQLite has one write lock, taken as a transaction begins, so there these do nothing. PostgreSQL gets
one for each club, to be taken before any other: writers who start from the same lock cannot
deadlock, and cannot both find that a player is new.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from scoring.models.club import Club

_LIST_OF_CLUBS = 2  # an advisory lock's number. Migrations have 1
_QUEUE = threading.Lock()
_SECONDS_IN_THE_QUEUE = 1
_SECONDS_TO_GIVE_WAY = 0.1


def lock_club(club_id: int) -> None:
    _lock(pk=club_id)


def lock_club_of(session_id: int) -> None:
    _lock(sessions=session_id)


def lock_club_named(slug: str) -> None:
    _lock(slug=slug)


def _lock(**match: int | str) -> None:
    if connection.vendor == "postgresql":
        list(Club.objects.select_for_update(of=["self"]).filter(**match).only("pk"))


@contextmanager
def in_turn() -> Iterator[None]:
    """Around a transaction that many begin together. It saves time, and guards nothing.

    SQLite has no queue: a writer sleeps for longer and longer, and wakes late or behind a newcomer.
    """
    has_turn = connection.vendor == "sqlite" and _QUEUE.acquire(timeout=_SECONDS_IN_THE_QUEUE)
    try:
        yield
    finally:
        if has_turn:
            _QUEUE.release()


def lock_list_of_clubs() -> None:
    """For whoever may add a club, and so has none to lock yet."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LIST_OF_CLUBS])


def let_writers_go_first() -> None:
    """For a read that can wait a moment. Beside a write in one process, each slows the other."""
    deadline = time.monotonic() + _SECONDS_TO_GIVE_WAY
    while _QUEUE.locked() and time.monotonic() < deadline:
        time.sleep(_SECONDS_TO_GIVE_WAY / 10)
