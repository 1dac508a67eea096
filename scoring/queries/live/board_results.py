"""What a table is shown of a board that it has played."""

from collections import Counter
from fractions import Fraction
from typing import Any

from django.db import connection

from scoring.bridge.figures import rounded
from scoring.bridge.rules import Rules
from scoring.bridge.table_result import Status, TableResult, table_result
from scoring.models import LiveTable, TravellerRow
from scoring.models.plain_sql import Reader
from scoring.queries.live.presence import Device, presence_of
from scoring.queries.live.table_lines import TableLine, TableRecord, reading_of
from scoring.queries.live.table_plan import Json
from scoring.queries.live.table_refusal import TableRefusal
from scoring.queries.live.table_state import unsettled_entries
from scoring.queries.live.turns import was_played
from scoring.queries.results import one_moment

# Asked after every save, while the next table's is waiting, so neither goes through the ORM.
_OWN = Reader(TravellerRow, ["foul_group", "ns_points", "ew_points", "ns_top", "ew_top"], by="pk")
# A ruling's line is left out, since what happened at that table is not its score.
_OTHERS = """
    SELECT room.letter, status, score, contract, declarer, tricks, lead
    FROM scoring_travellerrow line
    JOIN scoring_pair ns ON ns.id = line.ns_id
    JOIN scoring_section room ON room.id = ns.section_id
    WHERE board_id = %s AND foul_group = %s AND line.id <> %s
        AND score IS NOT NULL AND stored_ruling = ''
    ORDER BY score DESC, contract, declarer, lead
"""
_NO_COMPARISON = dict.fromkeys(["percent", "imps", "compared", "others"])


def board_results(device: Device, board: int) -> Json:
    with one_moment():
        presence = presence_of(device)
        line, record = presence.line(board), presence.turns.record
        if line.is_blank:
            raise TableRefusal("not-entered", f"This table has not entered board {board}.")
        shown = {"board": board, "id": record.id_of(line), "ruled": bool(line.stored_ruling)}
        # An average may only be holding the place of a late play.
        if not was_played(line):
            return shown | _NO_COMPARISON | {"result": None, "clashes": []}
        is_teams = device.table.session.rules.event.kind.has_teams
        return {
            **shown,
            "result": _result(line.reading.result),
            **(_at_teams(record, line) if is_teams else _comparison(device.table, line)),
            "clashes": [
                {"id": each.key, **_result(reading_of(each.text, line.vulnerability).result)}
                for each in unsettled_entries(record, line)
            ],
        }


def _at_teams(record: TableRecord, line: TableLine) -> Json:
    """It reads no other table's line."""
    note = "The other table’s result is on the match card, once both tables have finished."
    here = [each for each in record.lines if each.round == line.round]
    to_come = {team for each in here if each.is_blank for team in (each.ns, each.ew)}
    if len(to_come) == 2 and (arriving := to_come - {line.ns, line.ew}):
        note = f"East-West change now, for the second half: team {min(arriving)} come here."
    return _NO_COMPARISON | {"note": note}


def _comparison(table: LiveTable, line: TableLine) -> Json:
    session, rules = table.session, table.session.rules
    (own,) = _OWN.read(line.id)
    others = _others(table, line, own.foul_group, rules)
    figures = _figures(own, rules.scoring.has_percentages) if others else {}
    listed = [_result(result) | {"times": times} for result, times in others.items()]
    return {
        "percent": figures.get("percent"),
        "imps": figures.get("imps"),
        "compared": others.total() + 1,
        "others": listed if session.club.shows_other_results else None,
    }


def _others(table: LiveTable, line: TableLine, group: int, rules: Rules) -> Counter[TableResult]:
    with connection.cursor() as cursor:
        cursor.execute(_OTHERS, [line.board_id, group, line.id])
        found = cursor.fetchall()
    fields = rules.scored_together({table.section, *(letter for letter, *_ in found)})
    field = next(each for each in fields if table.section in each)
    return Counter(table_result(*result) for letter, *result in found if letter in field)


def _figures(row: Any, has_percentages: bool) -> Json:
    if row.ns_points is None or row.ew_points is None:
        return {}
    if not has_percentages:
        return {"imps": {"ns": _number(row.ns_points), "ew": _number(row.ew_points)}}
    if not (row.ns_top and row.ew_top):
        return {}
    ns, ew = row.ns_points * 100 / row.ns_top, row.ew_points * 100 / row.ew_top
    return {"percent": {"ns": _number(ns), "ew": _number(ew)}}


def _number(figure: Fraction) -> float:
    return float(rounded(figure, 2))


def _result(result: TableResult) -> dict[str, Any]:
    contract = "PASS" if result.status is Status.PASSED_OUT else str(result.contract or "")
    return {
        "contract": contract or None,
        "by": result.declarer and result.declarer.value,
        "tricks": result.tricks,
        "lead": result.lead or None,
        "score": result.score,
    }
