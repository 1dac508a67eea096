"""What the director settles during play. None of it is a `Change`, since it moves no score."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from scoring.bridge.refusal import Refusal
from scoring.models import Call, ClubSession, Play
from scoring.models.locks import lock_club


@contextmanager
def changing_play(session: ClubSession) -> Iterator[Play]:
    with transaction.atomic():
        lock_club(session.club_id)
        play = Play.objects.select_related("session").filter(session=session).first()
        if play is None or not play.session.is_live:
            raise Refusal("The tables are not in play, so nothing was changed.")
        yield play
        play.revision = F("revision") + 1  # a table may have moved it on without the lock
        play.save()


def allow_running_ranking(session: ClubSession, is_allowed: bool) -> None:
    with changing_play(session) as play:
        play.shows_ranking = is_allowed


def answer_call(session: ClubSession, call_id: int) -> bool:
    """False if somebody had answered it already. A call can be answered after play has ended."""
    with transaction.atomic():
        lock_club(session.club_id)
        waiting = Call.objects.filter(pk=call_id, table__session=session, answered_at=None)
        if was_waiting := bool(waiting.update(answered_at=timezone.now())):
            Play.move_on(session.pk)
    return was_waiting
