from django import template
from django.utils import timezone

from scoring.models import Club
from scoring.queries.tonight import Tonight, tonight_at

register = template.Library()


@register.simple_tag
def tonight_of(club: Club) -> Tonight:
    return tonight_at(club, timezone.localdate())
