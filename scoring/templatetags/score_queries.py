from typing import Any

from django import template

from scoring.bridge.facts import Line
from scoring.models import Club, ClubSession, ScoreQuery
from scoring.queries import score_queries
from scoring.queries.score_queries import public_answers, waiting_in
from scoring.queries.sheets import Scorecard, Sheets

register = template.Library()
register.filter("why_closed", score_queries.why_closed)


@register.simple_tag
def count_waiting(club: Club) -> int:
    return waiting_in(club).count()


@register.simple_tag
def waiting_on(session: ClubSession) -> list[ScoreQuery]:
    return list(waiting_in(session.club).filter(session=session))


@register.simple_tag
def boards_answered(session: ClubSession, card: Scorecard) -> list[int]:
    queried = score_queries.boards_queried(session, *card.pair_ids)
    return [number for number, is_waiting in queried.items() if not is_waiting]


@register.simple_tag
def queries_on_card(session: ClubSession, card: Scorecard) -> list[tuple[int, bool, str]]:
    """Each board, whether a query on it waits, and the address of its answers."""
    scored = {mine.line.board for mine in card.lines}
    return [
        (
            number,
            is_waiting,
            f"{card.pair.url}why/{number}/"
            if number in scored and not session.rules.event.kind.has_matches
            else session.url("traveller", number),
        )
        for number, is_waiting in score_queries.boards_queried(session, *card.pair_ids).items()
    ]


@register.simple_tag
def unscored_lines(sheets: Sheets, card: Scorecard) -> list[Line]:
    """Leaving out boards that nobody played."""
    unscored = score_queries.unscored_boards(sheets.results, card.pair.facts.key)
    return [line for number, line in unscored.items() if line and number in sheets.results.by_board]


@register.simple_tag
def count_waiting_on(session: ClubSession, board: int) -> int:
    return score_queries.queries_on(session, board).filter(state=ScoreQuery.State.OPEN).count()


@register.simple_tag
def answers_on(session: ClubSession, board: int) -> list[Any]:
    return public_answers(session, board)
