"""Running the round clock.

Each step names the round that the director was looking at, so one from a stale tab is refused.
"""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.utils import timezone

from scoring.actions.live.directing import changing_play
from scoring.bridge.refusal import Refusal
from scoring.models import ClubSession, Play
from scoring.queries.live.clock import LONGEST_ROUND_MINUTES, round_seconds, seconds_left
from scoring.queries.live.next_round import round_due
from scoring.queries.live.progress import Room, room_of

# A step to another round this soon is a second tap, on a button that had just changed.
SECOND_TAP = datetime.timedelta(seconds=10)


def start_round(session: ClubSession, seen: int, number: int) -> None:
    """With the whole of its time. `seen` is 0 before the clock has first been started."""
    with _clock_in(session, seen) as play:
        room, now = room_of(session), timezone.now()
        if not 1 <= number <= room.last_round:
            raise Refusal(f"There is no round {number}. The last is round {room.last_round}.")
        if number >= seen and play.round_began_at and now - play.round_began_at < SECOND_TAP:
            raise Refusal(f"Round {seen} has only just begun, so the clock was left as it is.")
        _begin(play, number, _settle_length(session, play, room))


def keep_up_with_the_rooms() -> None:
    """Takes each running clock on to the next round, once its room has finished this one."""
    running = Play.objects.filter(session__live_since__isnull=False, ends_at__isnull=False)
    for seen in running.select_related("session"):
        if due := round_due(seen, timezone.now()):
            # A director, or another process, may have been first.
            with suppress(Refusal), _clock_in(seen.session, seen.clock_round) as play:
                if play.ends_at == seen.ends_at:
                    length = _settle_length(play.session, play, room_of(play.session))
                    _begin(play, due.number, round(length * due.share))


def pause(session: ClubSession, seen: int) -> None:
    with _started_clock(session, seen) as play:
        play.seconds_left, play.ends_at = seconds_left(play, timezone.now()), None


def resume(session: ClubSession, seen: int) -> None:
    with _started_clock(session, seen) as play:
        left = datetime.timedelta(seconds=play.seconds_left or 0)
        play.ends_at, play.seconds_left = play.ends_at or timezone.now() + left, None


def add_minute(session: ClubSession, seen: int) -> None:
    """Once time is up, it gives a minute from now."""
    with _started_clock(session, seen) as play:
        left = seconds_left(play, timezone.now())
        if left + 60 > LONGEST_ROUND_MINUTES * 60:
            raise Refusal(f"A round can last {LONGEST_ROUND_MINUTES} minutes at most.")
        _move_deadline(play, 60 - min(left, 0))


def take_minute(session: ClubSession, seen: int) -> None:
    with _started_clock(session, seen) as play:
        if (left := seconds_left(play, timezone.now())) <= 0:
            raise Refusal("Time is up already.")
        _move_deadline(play, -min(left, 60))


def set_round_minutes(session: ClubSession, minutes: int) -> None:
    """A round in progress gains or loses the difference."""
    if not 1 <= minutes <= LONGEST_ROUND_MINUTES:
        raise Refusal(f"A round can last from 1 to {LONGEST_ROUND_MINUTES} minutes.")
    with changing_play(session) as play:
        before = _settle_length(session, play, room_of(session))
        play.round_seconds = minutes * 60
        if play.clock_round:
            _move_deadline(play, minutes * 60 - before)


def put_away(session: ClubSession, seen: int) -> None:
    """Takes the clock off the wall and the phones, as if it had never been started."""
    with _started_clock(session, seen) as play:
        play.clock_round = 0
        play.ends_at = play.seconds_left = play.round_began_at = None


def _begin(play: Play, number: int, seconds: int) -> None:
    now = timezone.now()
    play.clock_round, play.round_began_at = number, now
    play.ends_at, play.seconds_left = now + datetime.timedelta(seconds=seconds), None


def _settle_length(session: ClubSession, play: Play, room: Room) -> int:
    length = play.round_seconds = round_seconds(session, play, room.boards_a_round)
    play.round_boards = room.boards_a_round
    return length


def _move_deadline(play: Play, seconds: int) -> None:
    if play.ends_at:
        play.ends_at += datetime.timedelta(seconds=seconds)
    else:
        play.seconds_left = (play.seconds_left or 0) + seconds


@contextmanager
def _clock_in(session: ClubSession, seen: int) -> Iterator[Play]:
    with changing_play(session) as play:
        if play.clock_round != seen:
            now = f"in round {play.clock_round}" if play.clock_round else "not running"
            raise Refusal(f"The clock is {now} now, so it was left as it is.")
        yield play


@contextmanager
def _started_clock(session: ClubSession, seen: int) -> Iterator[Play]:
    with _clock_in(session, seen) as play:
        if not play.clock_round:
            raise Refusal("The clock has not been started.")
        yield play
