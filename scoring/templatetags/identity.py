"""The club's badge and colour on a page, and under a link to it."""

from django import template
from django.conf import settings
from django.template import Context
from django.templatetags.static import static
from django.utils.dateformat import format as format_date
from django.utils.html import format_html

from scoring.models import Club
from scoring.queries.events.match_card import MatchCard
from scoring.queries.identity import badge_address, colours_address
from scoring.queries.sharing import match_words, pair_words, winners_words
from scoring.queries.sheets import Sheets, ShownPair

register = template.Library()


@register.simple_tag
def badge_url(club: Club | None) -> str:
    return badge_address(club, "webp") if club and club.badge_digest else static("icon.svg")


@register.simple_tag
def club_look(club: Club | None) -> str:
    """For a page's head, after base.css. The policy bars inline style, so colours are a file."""
    icon = format_html('<link rel="icon" href="{}">', badge_url(club))
    if not (club and club.colour):
        return icon
    return format_html('{}<link rel="stylesheet" href="{}">', icon, colours_address(club.colour))


@register.simple_tag(takes_context=True)
def shared_badge_url(context: Context, club: Club) -> str:
    """In full, since a chat fetches it from elsewhere."""
    site = settings.PUBLIC_URL or context["request"].build_absolute_uri("/").rstrip("/")
    return f"{site}{badge_address(club, 'png')}"


@register.inclusion_tag("parts/sharing.html", takes_context=True)
def share_session(
    context: Context, pair: ShownPair | None = None, match: MatchCard | None = None
) -> dict[str, object]:
    """Names the winners on a page that has the session's `sheets`, and so costs no query."""
    session, sheets = context["session"], context.get("sheets")
    title = f"{session.title}, {format_date(session.date, 'j F Y')}"
    words = [winners_words(sheets)] if isinstance(sheets, Sheets) else []
    if pair and sheets:
        title, words = f"{pair.names}: {title}", [pair_words(sheets, pair), *words]
    elif match:
        title, words = f"{match.title}: {title}", [match_words(match), *words]
    return {
        "request": context["request"],
        "club": session.club,
        "title": title,
        "words": " ".join(words).strip() or f"Results at {session.club}.",
    }
