"""What a table's devices are told. Anybody who has seen the card can read it, so it holds no
result. Whatever is added here, or to the plan, must also move a mark in `table_marks.py`."""

from collections import Counter
from typing import Any

from scoring.models import Call, Entry, Joining, LiveTable, Play, TableCard
from scoring.models.live.entry import WAITING
from scoring.models.plain_sql import ModelReader, Reader
from scoring.queries.live.clock import clock_json
from scoring.queries.live.table_lines import TableLine, TableRecord
from scoring.queries.live.table_plan import Json, club_json
from scoring.queries.live.turns import Turns

_PLAYS = ModelReader(Play, by="session_id")
_OPEN_CALLS = ModelReader(Call, by="table_id", also="answered_at IS NULL")
_JOININGS = Reader(Joining, ["round"], by="table_id")
_NO_ROUND: Json = {"round": None, "ns": None, "ew": None, "boards": []}


def table_state(table: LiveTable, plan: Json) -> Json:
    """The plan must be true of this moment."""
    turns = Turns(TableRecord.of(table))
    devices = Counter(each.round for each in _JOININGS.read(table.pk))
    rounds = [_round(each, turns) | {"devices": devices[each["round"]]} for each in plan["rounds"]]
    current = turns.record.current_round
    return {
        **plan,
        "clock": next(map(clock_json, _PLAYS.read(table.session_id)), None),
        "call": call_json(open_call(table)),
        **next((each for each in rounds if each["round"] == current), _NO_ROUND),
        "rounds": rounds,
    }


def state_without_a_session(card: TableCard) -> Json:
    return {
        **dict.fromkeys(["session", "title", "clock", "call"]),
        **club_json(card.club),
        "section": card.letter,
        "has_sections": False,
        "table": card.number,
        **_NO_ROUND,
        "rounds": [],
    }


def open_call(table: LiveTable) -> Call | None:
    return next(iter(_OPEN_CALLS.read(table.pk)), None)


def call_json(call: Call | None) -> Json | None:
    return {"reason": call.reason, "round": call.round, "board": call.board} if call else None


def unsettled_entries(record: TableRecord, line: TableLine) -> list[Any]:
    """What was sent for the line, and still waits for the director because it differs."""
    return [
        each
        for each in record.entries
        if each.state in WAITING
        and (each.round, each.board) == (line.round, line.board)
        and not line.agrees_with(each.text)
    ]


def _round(planned: Json, turns: Turns) -> Json:
    number = planned["round"]
    lines = {line.board: line for line in turns.record.lines if line.round == number}
    is_open = number >= turns.begun
    return planned | {
        "can_correct": is_open,
        "can_rename": {side: may and is_open for side, may in planned["can_rename"].items()},
        "boards": [
            each | _progress(lines[each["number"]], turns)
            for each in planned["boards"]
            if each["number"] in lines
        ],
    }


def _progress(line: TableLine, turns: Turns) -> Json:
    record = turns.record
    waiting = {each.state for each in unsettled_entries(record, line)}
    return {
        "entered": not line.is_blank,
        "id": record.id_of(line),
        "can_correct": not (line.is_blank or line.stored_ruling or record.has_moved_on_from(line)),
        "late": line.is_blank and line.round < turns.begun,
        "held": Entry.State.HELD in waiting,
        "clash": Entry.State.CLASHED in waiting,
    }
