"""Who may see what."""

from django.db.models import QuerySet

from scoring.models import Club, ClubSession, Membership, Role


def role_in(club: Club, user_id: int | None) -> Role | None:
    if user_id is None:
        return None
    roles = Membership.objects.filter(club=club, user=user_id).values_list("role", flat=True)
    return next(map(Role, roles), None)


def visible_sessions(club: Club, role: Role | None) -> QuerySet[ClubSession]:
    """Latest first, by the date played. Drafts are for the club's own staff."""
    sessions = club.sessions.filter(deleted_at=None).order_by("-date", "-id")
    return sessions if role else sessions.exclude(published_at=None)


def needs_setting_up() -> bool:
    """True until a real club has a director. The demo's does not count."""
    return not Membership.objects.filter(role=Role.DIRECTOR, club__is_demo=False).exists()
