"""What a director should know of each table: whether it is slow, quiet or calling."""

import datetime
from dataclasses import dataclass
from functools import cached_property

from scoring.bridge.figures import counted
from scoring.bridge.grouped import grouped
from scoring.models import Call, ClubSession, Entry, Play
from scoring.queries.live.clock import seconds_left
from scoring.queries.live.progress import DueLine, Room, TableProgress, lines_words

# A phone's screen sleeps during the play of a board, so a short silence alone means nothing.
QUIET_AFTER = datetime.timedelta(minutes=10)
QUIET_AFTER_IF_SLOW = datetime.timedelta(minutes=2)


@dataclass(frozen=True)
class WatchedTable:
    progress: TableProgress
    room_round: int  # by the clock or by its section's tables, whichever is further on
    has_device: bool
    is_calling: bool
    slow: str  # why, or empty
    silence: datetime.timedelta

    @cached_property
    def lines(self) -> list[DueLine]:
        return self.progress.lines_in(self.progress.round)

    @property
    def entered(self) -> int:
        return sum(line.is_in for line in self.lines)

    @cached_property
    def unsent(self) -> list[DueLine]:
        """The lines that its phone may be holding."""
        return self.progress.waiting_up_to(self.room_round)

    @property
    def is_quiet(self) -> bool:
        patience = QUIET_AFTER_IF_SLOW if self.slow else QUIET_AFTER
        return self.silence >= patience and bool(self.unsent)

    @property
    def quiet_words(self) -> str:
        minutes = counted(int(self.silence.total_seconds() // 60), "minute")
        return f"Not heard for {minutes}. It may be holding {lines_words(self.unsent)}."

    @property
    def owed_words(self) -> str:
        return lines_words(self.progress.owed)

    @cached_property
    def state(self) -> str:
        """The one word that matters most."""
        states = {
            "Call": self.is_calling,
            "Quiet": self.is_quiet,
            "Slow": self.slow,
            "Owes": self.progress.owed,
            "Done": self.progress.round is None and self.progress.lines,
            "Sit-out": (self.progress.round is None or self.progress.round > self.room_round)
            and not self.progress.lines_in(self.room_round),
            "No phone": not self.has_device,
        }
        return next((word for word, holds in states.items() if holds), "")


def open_calls(session: ClubSession) -> list[Call]:
    waiting = Call.objects.filter(table__session=session, answered_at=None)
    return list(waiting.select_related("table").order_by("pk"))


def watch_tables(
    session: ClubSession, play: Play, room: Room, calls: list[Call], now: datetime.datetime
) -> dict[str, list[WatchedTable]]:
    """By section."""
    sent = Entry.objects.filter(table__session=session)
    senders = set(sent.values_list("table__section", "table__number").distinct())
    calling = {(call.table.section, call.table.number) for call in calls}
    watched = []
    for section in room.sections:
        room_round = min(max(section.round, play.clock_round), section.last_round)
        for table in section.tables:
            where = table.section, table.number
            has_device = table.heard_at is not None or where in senders
            slow = _why_slow(table, section.round, play, now) if has_device else ""
            silence = now - (table.heard_at or now)
            watched.append(
                WatchedTable(table, room_round, has_device, where in calling, slow, silence)
            )
    return grouped(watched, lambda each: each.progress.section)


def _why_slow(table: TableProgress, others_in: int, play: Play, now: datetime.datetime) -> str:
    if table.round is None:
        return ""
    lines = table.lines_in(table.round)
    left = sum(not line.is_in for line in lines)
    to_play = f"{counted(left, 'board')} to play"
    # The others may simply have been quick, unless they are so far on that the clock is forgotten.
    is_timed = table.round == play.clock_round and others_in <= table.round + 1
    if not is_timed and table.round < max(others_in, play.clock_round):
        return f"Still in round {table.round}, with {to_play}."
    if is_timed and play.round_seconds:
        seconds = seconds_left(play, now)
        if seconds <= 0:
            return f"Time is up, with {to_play}."
        # The board in play may be nearly over, and half a board can be made up.
        if seconds < (left - 1.5) * play.round_seconds / len(lines):
            return f"Behind the clock, with {to_play}."
    return ""
