from django import template

from scoring.actions.addresses.asking import can_send_links
from scoring.models import Club
from scoring.queries.addresses.requests import waiting_requests

register = template.Library()
register.simple_tag(can_send_links)


@register.simple_tag
def count_requests(club: Club) -> int:
    return waiting_requests(club).count() if can_send_links() else 0
