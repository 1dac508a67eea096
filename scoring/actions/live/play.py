"""Opening a session to its tables, and closing it again."""

from django.utils import timezone

from scoring.actions.live.cards import give_cards
from scoring.bridge.refusal import Refusal
from scoring.models import ClubSession, Play, User, editing
from scoring.models.write_path import Edit
from scoring.queries.access import live_sessions
from scoring.queries.live.forgotten import gives_way, is_forgotten

_LEFT_OPEN = "Ended play at the tables, which had been left open"


def go_live(session: ClubSession, user: User | None) -> list[ClubSession]:
    """Returns the club's earlier sessions that had been left live, and whose play it ended."""
    with editing(session, user, "Opened the session to the tables", "session.go_live") as edit:
        require_playable(edit.session)
        others = live_sessions(edit.session.club_id).exclude(pk=session.pk)
        ended = [other for other in others if gives_way(other, to=edit.session)]
        for other in ended:
            _end(other, user, _LEFT_OPEN)
        session.live_since = edit.session.live_since = edit.session.live_since or timezone.now()
        edit.session.save()
        Play.objects.get_or_create(session=edit.session)
        give_cards(edit.session)
    return ended


def require_playable(session: ClubSession) -> None:
    if session.deleted_at:
        raise Refusal("The session has been deleted. Bring it back first.")
    if session.is_published:
        raise Refusal("The results are published. Take them back to a draft first.")
    if not session.meetings.exists():
        raise Refusal("Tables can score only in a session that has a movement.")


def end_play(session: ClubSession, user: User | None) -> None:
    """It is a draft again, until it is published."""
    _end(session, user, "Ended play at the tables")


def end_forgotten_play() -> None:
    """Or next week's players, scanning the same cards, would score in this week's session."""
    in_play = ClubSession.objects.filter(live_since__isnull=False).select_related("club")
    for session in filter(is_forgotten, in_play):
        with editing(session, None, _LEFT_OPEN, "session.end_play") as edit:
            if is_forgotten(edit.session):  # it may have been opened afresh meanwhile
                end_play(session, None)


def settle_play(edit: Edit) -> None:
    """After an undo, which would otherwise open a deleted or long-past session to the tables."""
    session, was = edit.session, edit.before.session
    if not session.is_live or (was.live_since and not session.deleted_at):
        return
    if session.deleted_at or (was.published_at and is_forgotten(session)):
        end_play(session, edit.user)
    elif is_forgotten(session):
        raise Refusal("That night is over. To open it to the tables all the same, use the desk.")


def _end(session: ClubSession, user: User | None, summary: str) -> None:
    with editing(session, user, summary, "session.end_play") as edit:
        session.live_since = edit.session.live_since = None
        edit.session.save()
