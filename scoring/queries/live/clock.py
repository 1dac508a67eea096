"""The round clock, as pages are told it.

The JSON holds a deadline and never the time now, so it stays true in a cache until the director
touches the clock. The server's time goes beside it in a header, which a 304 carries too.
"""

import datetime
from math import ceil
from typing import TypedDict

from django.utils import timezone

from scoring.models import ClubSession, Play
from scoring.queries.live.progress import Room

TIME_HEADER = "X-Server-Time"
MINUTES_A_BOARD = 7
MINUTES_TO_MOVE = 1
LONGEST_ROUND_MINUTES = 240
_FINDING_SEATS = datetime.timedelta(minutes=3)


class ClockJson(TypedDict):
    round: int
    paused: bool
    ends_at: int | None  # while it runs: milliseconds since 1970, by the server's clock
    seconds_left: int | None  # while it is paused. Below zero if the round had overrun


def clock_json(play: Play) -> ClockJson | None:
    """None until the director starts it. It makes no query."""
    if not play.clock_round:
        return None
    return {
        "round": play.clock_round,
        "paused": play.ends_at is None,
        "ends_at": milliseconds(play.ends_at) if play.ends_at else None,
        "seconds_left": play.seconds_left,
    }


def clock_for_the_room(play: Play, room: Room) -> ClockJson | None:
    """None if the room has left it a whole round behind, or its round has been cancelled."""
    return clock_json(play) if room.round - 1 <= play.clock_round <= room.last_round else None


def has_just_begun(play: Play, now: datetime.datetime) -> bool:
    """Whether pairs may still be looking for their seats."""
    return bool(play.round_began_at and now < play.round_began_at + _FINDING_SEATS)


def seconds_left(play: Play, now: datetime.datetime) -> int:
    if play.ends_at is None:
        return play.seconds_left or 0
    return ceil((play.ends_at - now).total_seconds())


def round_seconds(session: ClubSession, play: Play, boards_a_round: int) -> int:
    """Tonight's length, or else the club's latest for as many boards, or else a usual one."""
    if play.round_seconds and play.round_boards == boards_a_round:
        return play.round_seconds
    earlier = Play.objects.filter(
        session__club=session.club_id, session__deleted_at=None, round_boards=boards_a_round
    ).order_by("-session__date", "-session")
    usual = min(boards_a_round * MINUTES_A_BOARD + MINUTES_TO_MOVE, LONGEST_ROUND_MINUTES)
    return earlier.values_list("round_seconds", flat=True).first() or usual * 60


def server_time() -> str:
    """The value of `TIME_HEADER`. Set it as the answer leaves, after any cache."""
    return str(milliseconds(timezone.now()))


def milliseconds(moment: datetime.datetime) -> int:
    return round(moment.timestamp() * 1000)
