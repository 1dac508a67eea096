from typing import Any

from django import template
from django.template import Context

from scoring.queries.live import cards

register = template.Library()


@register.inclusion_tag("live/card_warnings.html", takes_context=True)
def card_warnings(context: Context) -> dict[str, Any]:
    """Tells staff what would keep the phones out. A published session has no use for phones."""
    request, club, session = context["request"], context["club"], context.get("session")
    if not context.get("is_staff") or (session and session.is_published):
        return {}
    found = cards.card_warnings(club, f"{request.scheme}://{request.get_host()}", session)
    return {
        "warnings": found,
        "network": found and found.network,
        "club": club,
        "session": session,
        "page": request.resolver_match.url_name,
    }
