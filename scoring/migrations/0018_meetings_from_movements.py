"""Gives each stored movement its rounds and meetings, and each of its lines a meeting.

No fact changes. A section with no movement gets none, whatever numbers its lines bear.
"""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from scoring.bridge.facts import PairLine
from scoring.bridge.meetings import SeatedLine, boards_as_planned, meetings_due, meetings_of
from scoring.bridge.movements.movement import Movement, pair


def make_meetings(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    def stored(model: str) -> Any:
        return apps.get_model("scoring", model)._base_manager.using(editor.connection.alias)

    rounds, meetings, rows = stored("Round"), stored("Meeting"), stored("TravellerRow")
    sections = stored("Section").exclude(stored_movement="").order_by("pk")
    for id_, session in list(sections.values_list("pk", "session")):
        movement = Movement.from_text(sections.get(pk=id_).stored_movement)
        pairs = stored("Pair").filter(section=id_).values_list("pk", "number", "line")
        boards = stored("Board").filter(session=session).values_list("pk", "number")
        changed = stored("Incident").filter(section=id_).exclude(planned_board=None)
        due = meetings_due(
            movement,
            {pair(number, PairLine(line)): pk for pk, number, line in pairs},
            boards_as_planned(dict(boards), dict(changed.values_list("planned_board", "board"))),
        )
        rounds.bulk_create(
            rounds.model(session_id=session, section_id=id_, number=number)
            for number in sorted({seating.round for seating in movement.seatings})
        )
        round_ids = dict(rounds.filter(section=id_).values_list("number", "pk"))
        meetings.bulk_create(
            meetings.model(
                session_id=session,
                round_id=round_ids[each.round],
                table=each.table,
                ns_id=each.ns,
                ew_id=each.ew,
                board_ids=each.boards,
            )
            for each in due
        )
        made = meetings.filter(round__section=id_).values_list("round__number", "table", "pk")
        ids = {(number, table): pk for number, table, pk in made}
        columns = "pk", "board", "ns", "ew", "round", "table", "ruling_reason"
        lines = list(rows.filter(ns__section=id_).order_by("pk").values_list(*columns))
        found = meetings_of(
            (SeatedLine(*line[1:]) for line in lines), {ids[each[:2]]: each for each in due}
        )
        with editor.connection.cursor() as cursor:
            cursor.executemany(
                "UPDATE scoring_travellerrow SET meeting_id = %s WHERE id = %s",
                [(meeting, line[0]) for line, meeting in zip(lines, found, strict=True) if meeting],
            )


class Migration(migrations.Migration):
    dependencies = [("scoring", "0017_rounds_and_meetings")]

    operations = [migrations.RunPython(make_meetings, migrations.RunPython.noop)]
