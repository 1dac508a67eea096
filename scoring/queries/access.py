"""Who may see what."""

from django.db import connection
from django.db.models import QuerySet

from scoring.models import Club, ClubSession, Membership, Role
from scoring.models.plain_sql import ModelReader, Reader

LARGEST_ID = 2**63 - 1
_MEMBERSHIPS = Reader(Membership, ["club_id", "role"], by="user_id")
_SESSIONS = ModelReader(ClubSession, by="pk", also="deleted_at IS NULL")
_CLUBS = ModelReader(Club, by="pk")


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


def visible_sessions(club: Club, role: Role | None) -> QuerySet[ClubSession]:
    """Latest first, by the date played. Drafts are for the club's own staff."""
    sessions = club.sessions.filter(deleted_at=None).order_by("-date", "-id")
    return sessions if role else sessions.exclude(published_at=None)


def published_revisions(slug: str, session_id: int) -> tuple[int, int] | None:
    """The session's and the club's, if the public may see it. Plain SQL: every visit asks this."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT s.revision, c.revision FROM scoring_clubsession s "
            "JOIN scoring_club c ON c.id = s.club_id WHERE s.id = %s AND c.slug = %s "
            "AND s.published_at IS NOT NULL AND s.deleted_at IS NULL",
            [min(session_id, LARGEST_ID), slug],
        )
        revisions: tuple[int, int] | None = cursor.fetchone()
    return revisions


def needs_setting_up() -> bool:
    """True until a real club has a director. The demo's does not count."""
    return not Membership.objects.filter(role=Role.DIRECTOR, club__is_demo=False).exists()
