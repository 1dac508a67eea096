"""What a table's devices are told. Anybody who has seen the card can read it, so it holds no
result. Whatever is added here must also move the marks in `table_marks.py`."""

from collections import Counter
from typing import Any

from scoring.models import Call, LiveTable, Pair, Play, Section, TableCard, TravellerRow
from scoring.models.live.entry import WAITING, Entry
from scoring.queries.live.clock import clock_json
from scoring.queries.live.codes import TableCode
from scoring.queries.live.moves import Moves
from scoring.queries.live.schedule import ScheduledMeeting, table_schedule
from scoring.queries.live.table_lines import TableLine, TableRecord
from scoring.queries.live.turns import Turns
from scoring.queries.results import one_moment

Json = dict[str, Any]

_NO_ROUND: Json = {"round": None, "ns": None, "ew": None, "boards": []}


def table_state(code: TableCode) -> Json:
    with one_moment():
        return _TableState(code.table).json() if code.table else _without_a_session(code.card)


def names_of(pair: Pair) -> list[str]:
    return [each.public_name if each else "" for each in (pair.first_player, pair.second_player)]


def open_call(table: LiveTable) -> Call | None:
    return table.calls.filter(answered_at=None).order_by("-pk").first()


def call_json(call: Call | None) -> Json | None:
    return {"reason": call.reason, "round": call.round, "board": call.board} if call else None


def _without_a_session(card: TableCard) -> Json:
    return {
        "session": None,
        "title": None,
        "club": card.club.name,
        "section": card.letter,
        "has_sections": False,
        "table": card.number,
        "asks_for_lead": card.club.asks_for_lead,
        "shows_other_results": card.club.shows_other_results,
        "clock": None,
        "call": None,
        **_NO_ROUND,
        "rounds": [],
    }


class _TableState:
    def __init__(self, table: LiveTable) -> None:
        self.table, self.record = table, TableRecord.of(table)
        self.turns = Turns(self.record)
        self.lines = {line.id: line for line in self.record.lines}
        self.sections = {each.letter: each for each in table.session.sections.all()}
        self.devices = Counter(table.joinings.values_list("round", flat=True))

    def json(self) -> Json:
        table, session = self.table, self.table.session
        # The director may have removed the section since the table was given its card.
        section = self.sections.get(table.section)
        rounds = self._rounds(section) if section else []
        current = self.record.current_round
        play = Play.objects.filter(session=session).first()
        return {
            "session": session.get_absolute_url(),
            "title": session.title,
            "club": session.club.name,
            "section": table.section,
            "has_sections": len(self.sections) > 1,
            "table": table.number,
            "asks_for_lead": session.club.asks_for_lead,
            "shows_other_results": session.club.shows_other_results,
            "clock": clock_json(play) if play else None,
            "call": call_json(open_call(table)),
            **next((each for each in rounds if each["round"] == current), _NO_ROUND),
            "rounds": rounds,
        }

    def _rounds(self, section: Section) -> list[Json]:
        meetings = table_schedule(section, self.table.number)
        moves = Moves(section, {pair.pk for each in meetings for pair in each.pairs})
        return [self._round(each, moves) for each in meetings]

    def _round(self, meeting: ScheduledMeeting, moves: Moves) -> Json:
        number, sides = meeting.round, {"ns": meeting.ns, "ew": meeting.ew}
        is_open = number >= self.turns.begun
        return {
            "round": number,
            **{side: pair and self._id_of(pair) for side, pair in sides.items()},
            "sit_out": meeting.is_sit_out,
            "cancelled": meeting.is_cancelled,
            "devices": self.devices[number],
            "can_correct": is_open,
            "names": {side: names_of(pair) if pair else ["", ""] for side, pair in sides.items()},
            "can_rename": {
                side: is_open and pair is not None and not moves.has_played_before(pair.pk, number)
                for side, pair in sides.items()
            },
            "next": {side: pair and moves.after(pair.pk, number) for side, pair in sides.items()},
            "boards": [self._board(row) for row in meeting.lines],
        }

    def _board(self, row: TravellerRow) -> Json:
        line, facts = self.lines[row.pk], row.board.facts
        waiting = {each.state for each in unsettled_entries(self.record, line)}
        return {
            "number": facts.number,
            "dealer": facts.dealer.value,
            "vulnerable": facts.vulnerability.value,
            "ns": self._id_of(row.ns),
            "ew": self._id_of(row.ew),
            "entered": not line.is_blank,
            "id": self.record.id_of(line),
            "can_correct": not (
                line.is_blank or line.stored_ruling or self.record.has_moved_on_from(line)
            ),
            "late": line.is_blank and line.round < self.turns.begun,
            "held": Entry.State.HELD in waiting,
            "clash": Entry.State.CLASHED in waiting,
        }

    def _id_of(self, pair: Pair) -> str:
        return pair.key.label(with_section=len(self.sections) > 1)


def unsettled_entries(record: TableRecord, line: TableLine) -> list[Any]:
    """What was sent for the line, and still waits for the director because it differs."""
    return [
        each
        for each in record.entries
        if each.state in WAITING
        and (each.round, each.board) == (line.round, line.board)
        and not line.agrees_with(each.text)
    ]
