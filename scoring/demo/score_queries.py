"""Two queries on the latest results: one declined, and one for the visitor to answer."""

from scoring.actions.score_queries import answer, ask
from scoring.models import Club, ScoreQuery


def add_score_queries(club: Club) -> None:
    session = club.sessions.exclude(published_at=None).latest("date")
    played = session.rows.filter(stored_ruling="", declarer="N", tricks__lt=13)
    first, *_, last = played.order_by("board__number", "pk")
    declined, _waiting = (
        ask(
            session,
            row.pk,
            row.ns_id,
            text=f"My card says that we made {(row.tricks or 0) + 1} tricks, not {row.tricks}.",
            asker=str(row.ns.first_player or ""),
            address="demo",
        )
        for row in (first, last)
    )
    words = f"The traveller shows {first.tricks} tricks, and East-West remember it the same way."
    answer(declined, None, ScoreQuery.State.DECLINED, words)
