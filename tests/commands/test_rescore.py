import pytest
from django.db import connection

from clubscore.cli import main
from scoring.models import Change

DAMAGE = [
    "UPDATE scoring_travellerrow SET ns_points = '99' WHERE session_id = %s",
    "UPDATE scoring_standing SET place = 99 WHERE session_id = %s",
    "DELETE FROM scoring_standing WHERE session_id = %s",
]


def behind_the_write_path(sql, session):
    with connection.cursor() as cursor:
        cursor.execute(sql, [session.pk])


@pytest.mark.parametrize("flags", [[], ["--check"]])
def test_sound_sessions_are_left_alone(howell, mitchell, capsys, flags):
    assert main(["rescore", *flags]) == 0
    assert capsys.readouterr().out.startswith("2 sessions checked, 0 ")
    assert Change.objects.count() == 2


@pytest.mark.parametrize("sql", DAMAGE)
def test_check_names_a_stale_session_and_writes_nothing(seven_tables, howell, capsys, sql):
    behind_the_write_path(sql, seven_tables)
    assert [main(["rescore", "--check"]) for _ in range(2)] == [1, 1]
    out = capsys.readouterr().out
    assert seven_tables.get_absolute_url() in out
    assert howell.get_absolute_url() not in out
    assert Change.objects.count() == 2


@pytest.mark.parametrize("sql", DAMAGE)
def test_rescore_mends_it_as_a_correction(seven_tables, sql):
    behind_the_write_path(sql, seven_tables)
    assert main(["rescore"]) == 0
    best = seven_tables.rows.get(score=460)
    assert (best.ns_points, best.ns.standing.place) == (12, 1)
    assert seven_tables.changes.get(revision=2).is_correction


def test_a_session_that_cannot_be_scored_does_not_stop_the_rest(howell, seven_tables, capsys):
    behind_the_write_path(
        "UPDATE scoring_travellerrow SET ew_id = ns_id WHERE session_id = %s", howell
    )
    behind_the_write_path(DAMAGE[0], seven_tables)
    assert main(["rescore"]) == 1
    assert "cannot play against itself" in capsys.readouterr().err
    assert seven_tables.rows.get(score=460).ns_points == 12
