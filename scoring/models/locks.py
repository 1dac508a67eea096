"""Taking turns to write. Each lock lasts until its transaction ends.

SQLite has one write lock, taken as a transaction begins, so there these do nothing. PostgreSQL gets
one for each club, to be taken before any other: writers who start from the same lock cannot
deadlock, and cannot both find that a player is new.
"""

from django.db import connection

from scoring.models.club import Club

_LIST_OF_CLUBS = 2  # an advisory lock's number. Migrations have 1


def lock_club(club_id: int) -> None:
    _lock(pk=club_id)


def lock_club_of(session_id: int) -> None:
    _lock(sessions=session_id)


def lock_club_named(slug: str) -> None:
    _lock(slug=slug)


def _lock(**match: int | str) -> None:
    if connection.vendor == "postgresql":
        list(Club.objects.select_for_update(of=["self"]).filter(**match).only("pk"))


def lock_list_of_clubs() -> None:
    """For whoever may add a club, and so has none to lock yet."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LIST_OF_CLUBS])
