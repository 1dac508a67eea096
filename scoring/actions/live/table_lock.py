from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from scoring.models import ClubSession, LiveTable
from scoring.models.locks import lock_club_of
from scoring.queries.live.table_refusal import NotLive


@contextmanager
def while_in_play(table: LiveTable) -> Iterator[None]:
    """For a table's writes that change no score. Under the club's lock, two phones cannot both
    take the last of a limit."""
    with transaction.atomic():
        lock_club_of(table.session_id)
        session = ClubSession.objects.filter(pk=table.session_id, deleted_at=None).first()
        if not (session and session.is_live):
            raise NotLive
        yield
