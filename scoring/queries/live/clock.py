"""The round clock, as pages are told it.

The JSON holds a deadline and never the time now, so it stays true in a cache until the director
touches the clock. The server's time goes beside it in a header, which a 304 carries too.
"""

import datetime
from typing import TypedDict

from django.utils import timezone

from scoring.models import Play

TIME_HEADER = "X-Server-Time"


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
        "ends_at": play.ends_at and milliseconds(play.ends_at),
        "seconds_left": play.seconds_left,
    }


def server_time() -> str:
    """The value of `TIME_HEADER`. Set it as the answer leaves, after any cache."""
    return str(milliseconds(timezone.now()))


def milliseconds(moment: datetime.datetime) -> int:
    return round(moment.timestamp() * 1000)
