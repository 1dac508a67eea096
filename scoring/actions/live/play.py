"""Opening a session to its tables, and closing it again."""

from django.utils import timezone

from scoring.actions.live.cards import give_cards
from scoring.bridge.refusal import Refusal
from scoring.models import ClubSession, Play, User, editing


def go_live(session: ClubSession, user: User | None) -> None:
    with editing(session, user, "Opened the session to the tables", "session.go_live") as edit:
        if edit.session.is_published:
            raise Refusal("The results are published. Take them back to a draft first.")
        if not edit.session.meetings.exists():
            raise Refusal("Tables can score only in a session that has a movement.")
        session.live_since = edit.session.live_since = edit.session.live_since or timezone.now()
        edit.session.save()
        Play.objects.get_or_create(session=edit.session)
        give_cards(edit.session)


def end_play(session: ClubSession, user: User | None) -> None:
    """It is a draft again, until it is published."""
    with editing(session, user, "Ended play at the tables", "session.end_play") as edit:
        session.live_since = edit.session.live_since = None
        edit.session.save()
