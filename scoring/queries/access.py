"""Who may see what."""

from enum import Enum, auto

from django.db import connection
from django.db.models import Q, QuerySet

from scoring.models import Club, ClubSession, HandRecord, Membership, Phase, Play, Role
from scoring.models.plain_sql import ModelReader, Reader

LARGEST_ID = 2**63 - 1
_MEMBERSHIPS = Reader(Membership, ["club_id", "role"], by="user_id")
_SESSIONS = ModelReader(ClubSession, by="pk", also="deleted_at IS NULL")
_CLUBS = ModelReader(Club, by="pk")


class Sight(Enum):
    """What there is to see of a session, from least to most."""

    SEATING = auto()  # its title, the round, the clock and who sits where
    RUNNING_RANKING = auto()  # places and totals, leading nowhere
    RANKING = auto()  # the ranking's own page, and a place in ladders and players' records
    RESULTS = auto()  # whatever tells of one board: a traveller, scorecard, recap, deal or file


def session_at(slug: str, session_id: int) -> ClubSession | None:
    """With its club."""
    for session in _SESSIONS.read(min(session_id, LARGEST_ID)):
        for club in _CLUBS.read(session.club_id):
            session.club = club
            return session if club.slug == slug else None
    return None


def role_in(club: Club, user_id: int | None) -> Role | None:
    if user_id is None:
        return None
    roles = {each.club_id: each.role for each in _MEMBERSHIPS.read(user_id)}
    return Role(roles[club.pk]) if club.pk in roles else None


def may_see(session: ClubSession, role: Role | None, sight: Sight) -> bool:
    """Nobody but staff learns anything about a board that is still being played.

    Only `RESULTS` of a published session, and `RUNNING_RANKING` of a live one, make a query.
    """
    if session.deleted_at:
        return False
    if role is not None:
        return True
    match session.phase, sight:
        case Phase.PUBLISHED, Sight.RESULTS:
            return not playing_its_deals(session.club_id, session.pk)
        case (Phase.PUBLISHED, _) | (Phase.LIVE, Sight.SEATING):
            return True
        case Phase.LIVE, Sight.RUNNING_RANKING:
            return Play.objects.filter(session=session, shows_ranking=True).exists()
    return False


def open_records(session: ClubSession) -> QuerySet[HandRecord]:
    """The deals that staff may see. One dealt here waits until its board is published."""
    is_open = Q(is_secret=False)
    if session.is_published:
        is_open |= Q(board__in=session.boards.values("number"))
    return session.hand_records.filter(is_open)


def playing_its_deals(club_id: int, session_id: int) -> bool:
    """Whether a live session of the club has a deal that this one played, under any number."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM scoring_clubsession l "
            "JOIN scoring_handrecord theirs ON theirs.session_id = l.id "
            "JOIN scoring_board due ON due.session_id = l.id AND due.number = theirs.board "
            "JOIN scoring_handrecord ours ON ours.session_id = %s AND ours.hands = theirs.hands "
            "JOIN scoring_board played "
            "ON played.session_id = ours.session_id AND played.number = ours.board "
            "WHERE l.club_id = %s AND l.live_since IS NOT NULL AND l.deleted_at IS NULL LIMIT 1",
            [session_id, club_id],
        )
        return cursor.fetchone() is not None


def visible_sessions(club: Club, role: Role | None) -> QuerySet[ClubSession]:
    """Those whose `RANKING` may be seen. Latest first, by the date played."""
    sessions = club.sessions.filter(deleted_at=None).order_by("-date", "-id")
    return sessions if role else sessions.exclude(published_at=None)


def live_sessions(club: Club | int) -> QuerySet[ClubSession]:
    """In the order that they were started."""
    in_play = ClubSession.objects.filter(club=club, live_since__isnull=False, deleted_at=None)
    return in_play.select_related("club").order_by("pk")


def published_revisions(slug: str, session_id: int) -> tuple[int, int] | None:
    """The session's and the club's, if the public may see its `RESULTS`.

    It is `may_see` for the caches, in plain SQL, since every visit asks it.
    """
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT s.revision, c.revision, c.id, EXISTS (SELECT 1 FROM scoring_clubsession l "
            "WHERE l.club_id = c.id AND l.live_since IS NOT NULL) FROM scoring_clubsession s "
            "JOIN scoring_club c ON c.id = s.club_id WHERE s.id = %s AND c.slug = %s "
            "AND s.published_at IS NOT NULL AND s.deleted_at IS NULL",
            [min(session_id, LARGEST_ID), slug],
        )
        if (found := cursor.fetchone()) is None:
            return None
    revision, club_revision, club_id, is_playing = found
    if is_playing and playing_its_deals(club_id, session_id):
        return None
    return revision, club_revision


def live_revisions(slug: str, session_id: int) -> tuple[int, int, int, bool] | None:
    """All that the public live page follows from, while there is one."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT s.revision, c.revision, p.revision, p.shows_ranking FROM scoring_clubsession s "
            "JOIN scoring_club c ON c.id = s.club_id JOIN scoring_play p ON p.session_id = s.id "
            "WHERE s.id = %s AND c.slug = %s AND s.live_since IS NOT NULL AND s.deleted_at IS NULL",
            [min(session_id, LARGEST_ID), slug],
        )
        revisions: tuple[int, int, int, bool] | None = cursor.fetchone()
    return revisions


def needs_setting_up() -> bool:
    """True until a real club has a director. The demo's does not count."""
    return not Membership.objects.filter(role=Role.DIRECTOR, club__is_demo=False).exists()
