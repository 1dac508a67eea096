"""1.0.0 stored the effects of a repair and its summary, but no incident."""

from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection, models

from scoring import migrations
from scoring.actions import attendance, boards, repairs
from scoring.actions.movement_change import change_movement
from scoring.actions.undo import undo
from scoring.bridge.movements.mitchell import mitchell as mitchell_movement
from scoring.bridge.night import Missed
from scoring.bridge.table_result import TableResult
from scoring.models import Change, Incident
from scoring.queries.history import incidents_of
from scoring.queries.results import results_of

(FILE,) = Path(migrations.__file__).parent.glob("*_incidents_from_history.py")
MIGRATION = import_module(f"scoring.migrations.{FILE.stem}")


@pytest.fixture
def old_night(mitchell, monkeypatch):
    section, pair = mitchell.sections.get(), lambda number: mitchell.pairs.get(number=number)
    attendance.leave_early(pair(14), None, 5, Missed.PLUS_AND_MINUS)
    attendance.arrive_late(section, None, pair(9).key, 2, Missed.PLUS)
    attendance.leave_early(pair(10), None, 3, Missed.SIT_OUT)
    undo(mitchell, None, 4)
    attendance.cancel_rounds(section, None, 7, void_results=False)
    boards.renumber_board(mitchell.boards.get(number=3), None, 30)
    boards.renumber_board(mitchell.boards.get(number=30), None, 23)
    boards.remove_board(mitchell.boards.get(number=4), None)
    board = mitchell.boards.get(number=1)
    repairs.record_wrong_board(board, None, pair(3), pair(8), TableResult.of_score(420))
    with monkeypatch.context() as patch:  # a migration's models have no write path
        for method in ("save", "delete"):
            patch.setattr(Incident, method, getattr(models.Model, method))
        patch.setattr(Incident, "objects", models.QuerySet(Incident))
        with connection.cursor() as cursor:
            cursor.execute("DELETE FROM scoring_incident")
        for change in Change.objects.all():
            change.before.pop("incident", None)
            change.after.pop("incident", None)
            change.save()
        was = results_of(mitchell)
        MIGRATION.find_incidents(apps, SimpleNamespace(connection=connection))
    assert results_of(mitchell) == was
    return mitchell


def test_the_facts_are_read_from_the_history(old_night):
    assert [words for _, words in incidents_of(old_night)] == [
        "Pair 14 went home before round 5 "
        "(average-plus for their opponents, average-minus for them)",
        "Pair 9 arrived for round 2 (average-plus for their opponents)",
        "Play was cancelled from round 7 (results played stand)",
        "The movement’s board 3 was renumbered 23",
        "The movement’s board 4 was removed",
        "Pairs 3 and 8 played board 1 by mistake",
    ]


def test_a_later_repair_brings_nothing_back_and_moves_no_average(old_night):
    change_movement(old_night.sections.get(), None, mitchell_movement(7, 7, 3).numbered_on(), {})
    assert {row.ew.number for row in old_night.rows.filter(stored_ruling="A6040")} == {14}
    assert not old_night.rows.filter(round=7).exists()
    assert not old_night.boards.filter(number__in=[3, 4]).exists()


def test_undoing_an_old_repair_takes_its_fact_back(old_night):
    undo(old_night, None, 2)
    assert not old_night.incidents.filter(kind="left").exists()
    assert not old_night.rows.filter(stored_ruling="A6040").exists()
