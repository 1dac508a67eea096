"""A table's calls for the director."""

import datetime

from django.utils import timezone

from scoring.actions.live.table_lock import while_in_play
from scoring.models import Call, LiveTable, Play
from scoring.queries.live.table_refusal import LIMIT, TableRefusal
from scoring.queries.live.table_state import open_call

MOST_CALLS, IN_MINUTES = 10, 10


def call_director(
    table: LiveTable, reason: str, round_: int | None = None, board: int | None = None
) -> Call:
    """A table has one open call, which keeps its place in the queue when it is made again."""
    with while_in_play(table):
        call = open_call(table) or _new_call(table)
        if not call.pk or (call.reason, call.round, call.board) != (reason, round_, board):
            call.reason, call.round, call.board = reason, round_, board
            call.save()
            Play.move_on(table.session_id)
        return call


def withdraw_call(table: LiveTable) -> None:
    with while_in_play(table):
        if table.calls.filter(answered_at=None).update(answered_at=timezone.now()):
            Play.move_on(table.session_id)


def _new_call(table: LiveTable) -> Call:
    lately = timezone.now() - datetime.timedelta(minutes=IN_MINUTES)
    if table.calls.filter(made_at__gt=lately).count() >= MOST_CALLS:
        raise TableRefusal(
            LIMIT,
            f"This table has called {MOST_CALLS} times in {IN_MINUTES} minutes. "
            "Call the director aloud.",
        )
    return Call(table=table)
