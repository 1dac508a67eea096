"""Finding a club's events of several sessions, and the sessions of each."""

from django.db.models import Max, Min, Q, QuerySet

from scoring.models import Club, ClubSession, CombinedEvent

_KEPT = Q(parts__session__deleted_at=None)
_PUBLISHED = _KEPT & Q(parts__session__published_at__isnull=False)


def _dated(club: Club, counting: Q) -> QuerySet[CombinedEvent]:
    events = club.combined_events.annotate(
        first_date=Min("parts__session__date", filter=counting),
        last_date=Max("parts__session__date", filter=counting),
    ).order_by("-last_date", "-pk")
    return events if club.has_combined else events.none()


def public_events(club: Club) -> QuerySet[CombinedEvent]:
    """Those with a published session, latest first, each with `first_date` and `last_date`."""
    return _dated(club, _PUBLISHED).filter(Q(last_date__isnull=False))


def every_event(club: Club) -> QuerySet[CombinedEvent]:
    return _dated(club, _KEPT)


def events_of(session: ClubSession) -> list[CombinedEvent]:
    if not session.club.has_combined:
        return []
    return list(session.club.combined_events.filter(parts__session=session).order_by("pk"))


def sessions_in(event: CombinedEvent) -> list[ClubSession]:
    """By date, and then as they were added, which a director can put right.

    A deleted one keeps its place, or a final would become a qualifier.
    """
    sessions = event.club.sessions.filter(combined_parts__event=event)
    return list(sessions.order_by("date", "combined_parts__pk"))


def why_out(session: ClubSession) -> str:
    """Empty for one that counts."""
    return "deleted" if session.deleted_at else "" if session.is_published else "not published"
