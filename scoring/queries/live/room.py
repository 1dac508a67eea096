"""Who sits where, as the public may see it: no result, and no hidden name."""

from dataclasses import dataclass
from statistics import median_low

from scoring.bridge.movements.movement import number_ranges
from scoring.models import Pair, Section
from scoring.queries.live.schedule import ScheduledMeeting, ScheduledRound, section_schedule
from scoring.queries.sheets import Sheets, ShownPair


@dataclass(frozen=True)
class Seats:
    table: int | None
    ns: ShownPair
    ew: ShownPair
    boards: str


@dataclass(frozen=True)
class RoundSeats:
    number: int
    tables: list[Seats]
    sitting_out: list[ShownPair]


@dataclass(frozen=True)
class Room:
    letter: str
    last_round: int
    rounds: list[RoundSeats]  # this one and the next; none once every board is in


def rooms_of(sheets: Sheets, clock_round: int) -> list[Room]:
    """One for each section that has a movement."""
    rooms = (_room(sheets, section, clock_round) for section in sheets.session.sections.all())
    return [room for room in rooms if room]


def _room(sheets: Sheets, section: Section, clock_round: int) -> Room | None:
    rounds = [each for each in section_schedule(section) if not each.is_cancelled]
    if not rounds:
        return None
    now = _round_in_play(rounds, clock_round)
    shown = [each for each in rounds if now and each.number >= now][:2]
    return Room(section.letter, rounds[-1].number, [_seats(sheets, each) for each in shown])


def _round_in_play(rounds: list[ScheduledRound], clock_round: int) -> int | None:
    """The clock's, or where most tables have got to. A late play or a paper table holds none up."""
    meetings = [meeting for each in rounds for meeting in each.meetings if meeting.lines]
    if not any(meeting.waiting for meeting in meetings):
        return None
    reached: dict[int | None, int] = {}
    for meeting in meetings:
        if any(line.score is not None for line in meeting.lines):
            reached[meeting.table] = meeting.round + (not meeting.waiting)
    by_results = median_low(reached.values()) if reached else 1
    if by_results == 2 and 2 * len(reached) <= len({meeting.table for meeting in meetings}):
        by_results = 1  # the silent tables may only be slow. Any later, and they keep paper
    return min(max(clock_round, by_results), rounds[-1].number)


def _seats(sheets: Sheets, round_: ScheduledRound) -> RoundSeats:
    shown = {pair.facts.id: pair for pair in sheets.pairs.values()}
    tables = [
        Seats(each.table, shown[each.ns.pk], shown[each.ew.pk], _boards(each))
        for each in round_.meetings
        if each.ns and each.ew
    ]
    idle: list[Pair] = [pair for each in round_.meetings if each.is_sit_out for pair in each.pairs]
    return RoundSeats(round_.number, tables, [shown[pair.pk] for pair in idle])


def _boards(meeting: ScheduledMeeting) -> str:
    return number_ranges([each.board.number for each in meeting.boards])
