"""What the wall shows of a live session, to a room that has boards still to play."""

from dataclasses import dataclass

from scoring.bridge.movements.next_move import Move
from scoring.bridge.table_result import Status
from scoring.models import ClubSession, Play
from scoring.queries.live.clock import ClockJson, clock_json
from scoring.queries.live.progress import room_of
from scoring.queries.live.round_move import moves_after
from scoring.queries.progress import Progress


@dataclass(frozen=True)
class WallClock:
    round: int
    last_round: int
    clock: ClockJson | None
    moves: list[tuple[str, Move]]
    progress: Progress

    @property
    def lines(self) -> int:
        return sum(len(move.rules) + len(move.pairs) for _, move in self.moves)


def wall_clock(session: ClubSession, play: Play) -> WallClock | None:
    """None once the last board is in, when nobody has anything left to learn."""
    if not session.rows.filter(status=Status.PENDING, stored_ruling="").exists():
        return None
    room = room_of(session)
    round_ = min(play.clock_round, room.last_round) or room.round
    progress = Progress(room.entered, room.due - room.entered, pairs=0, unnamed=0)
    moves = moves_after(session, room, round_)
    return WallClock(round_, room.last_round, clock_json(play), moves, progress)
