"""What the wall shows of a live session, to a room that has boards still to play."""

from dataclasses import dataclass

from scoring.bridge.movements.next_move import Move
from scoring.bridge.table_result import Status
from scoring.models import ClubSession, Play
from scoring.queries.events.swiss import round_to_draw
from scoring.queries.live.clock import ClockJson, clock_for_the_room
from scoring.queries.live.progress import room_of
from scoring.queries.live.round_move import moves_after
from scoring.queries.live.settled import settled_lines
from scoring.queries.progress import Progress


@dataclass(frozen=True)
class WallClock:
    round: int
    last_round: int
    clock: ClockJson | None
    move_to: int  # the round that `moves` lead to
    moves: list[tuple[str, Move]]
    progress: Progress

    @property
    def lines(self) -> int:
        return sum(len(move.rules) + len(move.pairs) for _, move in self.moves)


def wall_clock(session: ClubSession, play: Play, is_early: bool) -> WallClock | None:
    """None once the last board is in. With no movement, a section may always have more to play.

    `is_early` is whether the clock's round has only just begun.
    """
    to_come = session.rows.filter(status=Status.PENDING, stored_ruling="")
    to_come = to_come.exclude(pk__in=settled_lines(session))
    if not (to_come.exists() or session.sections.filter(stored_movement="").exists()):
        return None
    room = room_of(session)
    clock = clock_for_the_room(play, room)
    round_ = play.clock_round if clock else room.round
    is_moving = round_ > 1 and not room.has_begun(round_) and (is_early or not clock)
    move_to = round_ if is_moving else round_ + 1
    progress = Progress(room.entered, room.due - room.entered, pairs=0, unnamed=0)
    moves = moves_after(session, room, move_to - 1)
    last = session.rules.planned_rounds if round_to_draw(session) else room.last_round
    return WallClock(round_, last, clock, move_to, moves, progress)
