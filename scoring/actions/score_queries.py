"""Taking a member's query, and answering it."""

import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from scoring.actions.addresses.answers import mail_answer
from scoring.actions.travellers import TypedLine, save_line
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import Side
from scoring.models import ClubSession, ScoreQuery, TravellerRow, User, editing
from scoring.models.locks import lock_club
from scoring.queries.entry import seat_text
from scoring.queries.score_queries import line_words, rows_to_describe, why_closed

# A whole room may share one address. One address alone takes hours to fill a session's queue.
MOST_AN_HOUR_FROM_ONE_ADDRESS = 15
MOST_WAITING_IN_A_SESSION = 60


@transaction.atomic
def ask(
    session: ClubSession,
    row_id: int,
    pair_id: int,
    *,
    text: str,
    asker: str,
    address: str,
    board: int | None = None,
    email: str = "",
) -> ScoreQuery:
    """Sending a query again while it waits returns the first.

    For a `board` on which the pair has no line, `row_id` is 0.
    """
    # Under the lock, two presses or two servers cannot both pass the checks.
    lock_club(session.club_id)
    session = ClubSession.objects.select_for_update().get(pk=session.pk)
    same = session.queries.filter(row_id=row_id, pair_id=pair_id, text=text)
    for sent in same.filter(state=ScoreQuery.State.OPEN):
        if (row_id or sent.board == board) and len({email, sent.email} - {""}) < 2:
            sent.email = sent.email or email
            sent.save(update_fields=["email"])
            return sent
    if reason := why_closed(session):
        raise Refusal(reason)
    row = rows_to_describe().filter(session=session, pk=row_id).first()
    if row:
        board, words = row.board.number, line_words(row)
    elif board and not row_id:
        words = f"pair {session.pairs.get(pk=pair_id).label}: no result"
    else:
        raise Refusal("That result has just been removed. Please look at the scorecard again.")
    source = salted_hmac("score query source", address, algorithm="sha256").hexdigest()
    _require_room(session, source)
    session.club.move_on()  # pages show that it waits, but the session itself has not changed
    return session.queries.create(
        row_id=row_id,
        pair_id=pair_id,
        board=board,
        line_words=words,
        text=text,
        asker=asker,
        email=email,
        source=source,
    )


def _require_room(session: ClubSession, source: str) -> None:
    an_hour_ago = timezone.now() - datetime.timedelta(hours=1)
    recent = ScoreQuery.objects.filter(source=source, asked_at__gt=an_hour_ago)
    if recent.count() >= MOST_AN_HOUR_FROM_ONE_ADDRESS:
        raise Refusal(
            "This has not been sent, because many queries have just come from the same internet "
            "connection. Please try again in an hour, or speak to the director."
        )
    if session.queries.filter(state=ScoreQuery.State.OPEN).count() >= MOST_WAITING_IN_A_SESSION:
        raise Refusal(
            "This has not been sent, because the director has many queries on this session still "
            "to answer. Please try again later, or speak to the director."
        )


def answer(query: ScoreQuery, user: User | None, state: ScoreQuery.State, words: str) -> None:
    summary = f"Answered a query on board {query.board}"
    with editing(query.session_id, user, summary, "query.answer") as edit:
        stored = ScoreQuery.objects.filter(pk=query.pk).exclude(state=state, answer=words)
        if stored.update(state=state, answer=words, answered_by=user, answered_at=timezone.now()):
            edit.changed_extras = True
            mail_answer(ScoreQuery.objects.get(pk=query.pk))


def correct(query: ScoreQuery, row: TravellerRow, user: User | None, text: str, words: str) -> None:
    """Saves the result and the answer together, unless `row` has since been changed."""
    ns, ew = seat_text(row.ns, Side.NS), seat_text(row.ew, Side.EW)
    with editing(query.session_id, user):
        save_line(row.ns.section, row.board, user, TypedLine(ns, ew, text, row.pk, row.version))
        answer(query, user, ScoreQuery.State.CORRECTED, words)
