from django import template

from scoring.queries.past_sessions import later_handicaps_moved

register = template.Library()
register.filter("later_handicaps_moved", later_handicaps_moved)
