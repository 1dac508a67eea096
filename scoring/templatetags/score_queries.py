from typing import Any

from django import template

from scoring.models import Club, ClubSession, ScoreQuery
from scoring.queries.score_queries import public_answers, waiting_in
from scoring.queries.sheets import Scorecard

register = template.Library()


@register.simple_tag
def count_waiting(club: Club) -> int:
    return waiting_in(club).count()


@register.simple_tag
def waiting_on(session: ClubSession) -> list[ScoreQuery]:
    return list(waiting_in(session.club).filter(session=session))


@register.simple_tag
def boards_answered(session: ClubSession, card: Scorecard) -> list[int]:
    boards = {mine.line.id: mine.line.board for mine in card.lines}
    answered = session.queries.exclude(state=ScoreQuery.State.OPEN).values_list("row_id", flat=True)
    return sorted({boards[row_id] for row_id in answered if row_id in boards})


@register.simple_tag
def answers_on(session: ClubSession, board: int) -> list[Any]:
    return public_answers(session, board)
