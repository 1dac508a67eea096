from django.conf import settings

from scoring.actions.mail.outbox import queue_mail
from scoring.models import ScoreQuery


def mail_answer(query: ScoreQuery) -> None:
    """Without the query's own words, since anybody may have typed them and the address."""
    if not query.email:
        return
    session = query.session
    text = (
        f"You asked {session.club} about board {query.board} of {session}. "
        f"The answer is:\n\n{query.answer}\n"
    )
    if settings.PUBLIC_URL:
        text += f"\nThe traveller: {settings.PUBLIC_URL}{session.url('traveller', query.board)}\n"
    queue_mail(session.club, query.email, f"Your query on board {query.board} is answered", text)
