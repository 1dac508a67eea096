"""What a table is shown of a board that it has played."""

from collections import Counter
from fractions import Fraction
from typing import Any

from django.db.models import QuerySet

from scoring.bridge.figures import rounded
from scoring.bridge.table_result import Status, TableResult
from scoring.models import LiveTable, TravellerRow
from scoring.queries.live.presence import Device, presence_of
from scoring.queries.live.table_lines import TableLine, reading_of
from scoring.queries.live.table_plan import Json
from scoring.queries.live.table_refusal import TableRefusal
from scoring.queries.live.table_state import unsettled_entries
from scoring.queries.live.turns import was_played
from scoring.queries.results import one_moment


def board_results(device: Device, board: int) -> Json:
    with one_moment():
        presence = presence_of(device)
        line, record = presence.line(board), presence.turns.record
        if line.is_blank:
            raise TableRefusal("not-entered", f"This table has not entered board {board}.")
        shown = {"board": board, "id": record.id_of(line), "ruled": bool(line.stored_ruling)}
        # An average may only be holding the place of a late play.
        if not was_played(line):
            nothing = dict.fromkeys(["result", "percent", "imps", "compared", "others"])
            return shown | nothing | {"clashes": []}
        return {
            **shown,
            "result": _result(line.reading.result),
            **_comparison(device.table, line),
            "clashes": [
                {"id": each.key, **_result(reading_of(each.text, line.vulnerability).result)}
                for each in unsettled_entries(record, line)
            ],
        }


def _comparison(table: LiveTable, line: TableLine) -> Json:
    session, own = table.session, TravellerRow.objects.get(pk=line.id)
    others = [row.result for row in _compared_with(table, own)]
    figures = _figures(own, session.rules.scoring.has_percentages) if others else {}
    times = Counter(tuple(_result(result).items()) for result in others)
    listed = [dict(result) | {"times": count} for result, count in times.items()]
    return {
        "percent": figures.get("percent"),
        "imps": figures.get("imps"),
        "compared": len(others) + 1,
        "others": listed if session.club.shows_other_results else None,
    }


def _compared_with(table: LiveTable, own: TravellerRow) -> QuerySet[TravellerRow]:
    """A ruling's line is left out, since what happened at that table is not its score."""
    letters = table.session.sections.values_list("letter", flat=True)
    groups = table.session.rules.scored_together(letters)
    rows = TravellerRow.objects.filter(
        board=own.board_id,
        ns__section__letter__in=next(each for each in groups if table.section in each),
        foul_group=own.foul_group,
        score__isnull=False,
        stored_ruling="",
    )
    return rows.exclude(pk=own.pk).order_by("-score", "contract", "declarer", "lead")


def _figures(row: TravellerRow, has_percentages: bool) -> Json:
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
