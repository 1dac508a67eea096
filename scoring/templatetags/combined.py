from django import template

from scoring.models import Club, CombinedEvent
from scoring.queries.combined.events import events_of, public_events

EVENTS_SHOWN = 3

register = template.Library()
register.filter("combined_events", events_of)


@register.filter
def latest_combined_events(club: Club) -> list[CombinedEvent]:
    return list(public_events(club)[:EVENTS_SHOWN]) if club.has_combined else []
