"""A club's past sessions, narrowed by event, weekday and year."""

from collections import Counter
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count, Max, QuerySet, Sum

from scoring.models import Club, ClubSession
from scoring.queries.past_results import published_sessions


class Holdings(NamedTuple):
    """What the published sessions can be narrowed by."""

    events: list[str]  # the most played first
    weekdays: list[int]  # Monday is 1
    years: list[int]  # latest first


def archive_holdings(club: Club) -> Holdings:
    """Kept until a published session changes, since it takes every one of them to work out."""
    sessions, key = published_sessions(club), f"archive:{club.pk}"
    state = sessions.aggregate(Count("pk"), Sum("pk"), Sum("revision"), Max("changed_at"))
    kept: tuple[object, Holdings] | None = cache.get(key)
    if kept and kept[0] == state:
        return kept[1]
    played = list(sessions.order_by("-date", "-id").values_list("title", "date"))
    holdings = Holdings(
        [title for title, _ in Counter(title for title, _ in played).most_common()],
        sorted({date.isoweekday() for _, date in played}),
        sorted({date.year for _, date in played}, reverse=True),
    )
    cache.set(key, (state, holdings))
    return holdings


def narrowed(
    sessions: QuerySet[ClubSession], event: str = "", weekday: str = "", year: str = ""
) -> QuerySet[ClubSession]:
    asked = {"title": event, "date__iso_week_day": weekday, "date__year": year and int(year)}
    return sessions.filter(**{lookup: value for lookup, value in asked.items() if value})
