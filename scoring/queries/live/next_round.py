"""When the clock should go on by itself, since the director may be playing.

It follows the results and not the time alone, which would call a move that nobody has made.
"""

import datetime
from typing import NamedTuple

from django.db.models import Max, Q

from scoring.models import Entry, Play
from scoring.queries.live.clock import MINUTES_TO_MOVE
from scoring.queries.live.progress import room_of

_TO_MOVE = datetime.timedelta(minutes=MINUTES_TO_MOVE)


class NextRound(NamedTuple):
    number: int
    share: float = 1  # of a round's time that is still to come


def round_due(play: Play, now: datetime.datetime) -> NextRound | None:
    """None while the clock's round goes on, and always while it is paused."""
    if not (play.ends_at and play.round_began_at) or now < play.round_began_at + _TO_MOVE:
        return None
    round_, room = play.clock_round, room_of(play.session)
    if round_ >= room.last_round:
        return None
    number = max(round_ + 1, room.round)
    if room.round > round_ and room.has_begun(number):  # a slow table or a dead phone held it up
        return NextRound(number, max(room.boards_a_round - 1, 1) / room.boards_a_round)

    sent = Entry.objects.filter(table__session=play.session_id, state=Entry.State.SAVED)
    by_table = sent.values_list("table__section", "table__number")
    last_sent = {
        (section, table): moment
        for section, table, moment in by_table.annotate(
            moment=Max("received_at", filter=Q(round=round_))
        )
    }
    playing = [(t.section, t.number) for t in room.tables if t.round and t.round <= round_]
    if not any(last_sent.values()) or any(table in last_sent for table in playing):
        return None
    ended = max(filter(None, last_sent.values()))
    if play.session.rules.event.kind.is_swiss:  # nobody moves until the draw is shown
        ended = max(ended, play.session.changed_at)
    if playing:  # on paper, so they are given the whole time
        ended = max(ended, play.ends_at)
    return NextRound(number) if now >= ended + _TO_MOVE else None
