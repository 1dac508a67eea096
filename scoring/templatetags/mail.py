from django import template
from django.template.defaultfilters import pluralize

from scoring.actions.mail.outbox import mail_is_set_up
from scoring.models import Club, ClubSession
from scoring.queries.mail.recipients import recipients, why_not_news

register = template.Library()
register.simple_tag(mail_is_set_up)


@register.simple_tag
def count_stuck_mail(club: Club) -> int:
    return club.mail.exclude(error="").count() if mail_is_set_up() else 0


@register.simple_tag
def mail_on_publishing(session: ClubSession) -> str:
    """Nothing, for a club where nobody has asked."""
    if not (count := len(recipients(session))):
        return ""
    if reason := why_not_news(session) if mail_is_set_up() else "e-mail is not set up":
        return f"No results will be e-mailed, because {reason}."
    return f"{count} player{pluralize(count)} will be e-mailed their result."
