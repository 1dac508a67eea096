from django import template

from scoring.queries.live.bridgemates import status_of

register = template.Library()
register.simple_tag(status_of, name="bridgemates_of")
