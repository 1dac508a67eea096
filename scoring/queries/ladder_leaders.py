"""The top of the ladders that are running, without reading their whole tables each time."""

import datetime
from typing import NamedTuple

from django.core.cache import cache

from scoring.models import Club, Ladder
from scoring.queries.ladders import LadderRow, ladder_state, ladder_summary
from scoring.queries.past_results import published_sessions

LEADERS = 3


class Leaders(NamedTuple):
    ladder: Ladder
    rows: list[LadderRow]
    method: str


def running_leaders(club: Club, most: int) -> list[Leaders]:
    """Of the ladders whose dates hold the club's latest result, or else of the last to end."""
    days = published_sessions(club).order_by("date").values_list("date", flat=True)
    latest = days.last() or datetime.date.min
    begun = list(club.ladders.filter(first_date__lte=latest)[:most])
    running = [ladder for ladder in begun if ladder.last_date >= latest] or begun[:1]
    return [_leaders(club, ladder) for ladder in running]


def _leaders(club: Club, ladder: Ladder) -> Leaders:
    kept = cache.get(f"leaders:ladder:{ladder_state(club.slug, ladder.pk)}")
    if kept is None:
        table, method = ladder_summary(ladder)
        cache.set(f"leaders:{table.state}", kept := (table.placed[:LEADERS], method))
    return Leaders(ladder, *kept)
