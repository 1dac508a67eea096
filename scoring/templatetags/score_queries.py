from typing import Any

from django import template

from scoring.models import Club, ClubSession, ScoreQuery
from scoring.queries.score_queries import public_answers, waiting_in

register = template.Library()


@register.simple_tag
def count_waiting(club: Club) -> int:
    return waiting_in(club).count()


@register.simple_tag
def waiting_on(session: ClubSession) -> list[ScoreQuery]:
    return list(waiting_in(session.club).filter(session=session))


@register.simple_tag
def answers_on(session: ClubSession, board: int) -> list[Any]:
    return public_answers(session, board)
