"""Rounds and meetings: what the database refuses, and how they follow the facts."""

from dataclasses import replace

import pytest
from django.db import IntegrityError, connection, models, transaction
from django.test.utils import CaptureQueriesContext

from scoring.actions.importing import import_session
from scoring.actions.movement_change import change_movement
from scoring.actions.pairs import remove_pair, save_pair
from scoring.actions.sections import NoMovement, add_section, remove_section
from scoring.actions.travellers import TypedLine, save_line
from scoring.actions.undo import undo
from scoring.bridge.movements.mitchell import mitchell as mitchell_movement
from scoring.models import Club, Meeting, Round, TravellerRow, editing
from scoring.models.staging import clear_abandoned_imports, condemn
from scoring.queries.results import results_of

pytestmark = pytest.mark.django_db


def meeting(session, round_, table):
    return session.meetings.get(round__number=round_, table=table)


def places(session):
    """Each line's board and North-South pair, with its meeting's round and table."""
    columns = "board__number", "ns__number", "meeting__round__number", "meeting__table"
    return {(board, ns): tuple(at) for board, ns, *at in session.rows.values_list(*columns)}


def type_line(session, board, ns, ew, text, over=None, **options):
    known = {"id": over.pk, "version": over.version} if over else {}
    typed = TypedLine(str(ns), str(ew), text, **known, **options)
    return save_line(session.sections.get(), session.boards.get(number=board), None, typed)


def refused_by_the_database(record, **values):
    with pytest.raises(IntegrityError), transaction.atomic():
        models.QuerySet.update(type(record).objects.filter(pk=record.pk), **values)


def test_a_mitchell_has_a_meeting_for_each_table_in_each_round(mitchell):
    assert (mitchell.rounds.count(), mitchell.meetings.count()) == (7, 49)
    second = meeting(mitchell, 2, 1)  # pairs go up a table, and boards down
    assert (second.ns.number, second.ew.number) == (1, 14)
    assert sorted(row.board.number for row in second.rows.all()) == [3, 4]


def test_the_database_refuses_a_board_twice_at_a_table(mitchell):
    first, second = meeting(mitchell, 1, 1).rows.all()
    refused_by_the_database(second, board=first.board)


@pytest.mark.parametrize("column", ["table", "ns", "ew"])
def test_the_database_refuses_a_table_or_a_seat_twice_in_a_round(mitchell, column):
    taken = getattr(meeting(mitchell, 1, 2), column)
    refused_by_the_database(meeting(mitchell, 1, 1), **{column: taken})


def test_the_database_refuses_a_meeting_of_nobody_or_of_a_pair_with_itself(mitchell):
    first = meeting(mitchell, 1, 1)
    refused_by_the_database(first, ns=None, ew=None)
    refused_by_the_database(first, ew=first.ns)


def test_the_database_refuses_a_round_twice(mitchell):
    refused_by_the_database(mitchell.rounds.get(number=2), number=1)


def test_saving_a_result_does_not_touch_the_meetings(mitchell):
    row = meeting(mitchell, 1, 1).rows.get(board__number=1)
    with CaptureQueriesContext(connection) as queries:
        type_line(mitchell, 1, 1, 8, "420", over=row)
    assert [q["sql"] for q in queries if "scoring_meeting" in q["sql"]] == []
    assert places(mitchell)[1, 1] == (1, 1)


def test_a_line_that_is_removed_and_typed_again_finds_its_meeting(mitchell):
    type_line(mitchell, 1, 1, 8, "", over=meeting(mitchell, 1, 1).rows.first(), remove=True)
    type_line(mitchell, 1, 8, 1, "420")
    assert places(mitchell)[1, 8] == (1, 1)


def test_a_line_given_to_other_pairs_leaves_its_meeting_until_that_is_undone(mitchell):
    rows = mitchell.rows.filter(board__number=1)
    type_line(mitchell, 1, 7, 13, "", over=rows.get(ns__number=7), remove=True)
    type_line(mitchell, 1, 7, 8, "420", over=rows.get(ns__number=1))
    assert places(mitchell)[1, 7] == (None, None)
    undo(mitchell, None, 3)
    assert places(mitchell)[1, 1] == (1, 1)


def test_a_removed_pair_leaves_sit_outs_until_that_is_undone(mitchell):
    before = places(mitchell)
    remove_pair(mitchell.pairs.get(number=8), None)
    assert mitchell.meetings.filter(ew=None).count() == 7
    undo(mitchell, None, 2)
    assert places(mitchell) == before


def test_renumbering_a_pair_leaves_its_meetings_as_they_are(mitchell):
    before = list(mitchell.meetings.order_by("pk").values())
    pair = mitchell.pairs.get(number=8)
    pair.number = 20
    save_pair(pair, None)
    assert list(mitchell.meetings.order_by("pk").values()) == before


def test_a_round_added_to_the_movement_leaves_the_earlier_ones_alone(club, mitchell):
    section = mitchell.sections.get()
    change_movement(section, None, mitchell_movement(7, 6, 2).numbered_on(), {})
    earlier = list(mitchell.meetings.order_by("pk").values())
    change_movement(section, None, mitchell_movement(7, 7, 2).numbered_on(), {})
    now = list(mitchell.meetings.order_by("pk").values())
    assert (now[:42], len(now)) == (earlier, 49)


def test_a_copy_of_a_line_from_before_its_meeting_went_can_be_saved(mitchell):
    stale = meeting(mitchell, 1, 1).rows.get(board__number=1)
    type_line(mitchell, 1, 1, 8, "420", over=stale)
    change_movement(mitchell.sections.get(), None, NoMovement(14), {})
    stale.save()
    assert mitchell.rows.get(pk=stale.pk).meeting_id is None
    assert (Round.objects.count(), Meeting.objects.count()) == (0, 0)


def test_each_section_has_rounds_of_its_own(mitchell):
    second = add_section(mitchell, None, mitchell_movement(3, 3, 2))
    assert (second.rounds.count(), mitchell.meetings.count()) == (3, 49 + 9)
    remove_section(second, None)
    assert (mitchell.rounds.count(), mitchell.meetings.count()) == (7, 49)


def test_an_unchecked_movement_that_uses_a_table_twice_loses_no_line(mitchell):
    section = mitchell.sections.get()
    first, second, *rest = sorted(section.movement.seatings)
    seatings = (first, second._replace(table=1), *rest)
    with editing(mitchell):
        section.stored_movement = replace(section.movement, seatings=seatings).to_text()
        section.save()
    assert (mitchell.rows.count(), mitchell.rows.filter(meeting=None).count()) == (98, 2)


def test_an_import_with_a_movement_has_its_meetings(club, mitchell):
    facts, movement = results_of(mitchell).facts, mitchell.sections.get().movement
    imported = import_session(club, None, facts, movements={"A": movement})
    assert places(imported) == places(mitchell)


def test_an_import_with_no_movement_keeps_whatever_numbers_its_lines_bear(club, howell):
    facts, odd = results_of(howell).facts, [(1, 1), (1, 1), (None, 3), (0, None), (9999, 0)]
    lines = tuple(
        line._replace(round=odd[index % 5][0], table=odd[index % 5][1])
        for index, line in enumerate(facts.lines)
    )
    imported = import_session(club, None, replace(facts, lines=lines))
    stored = list(imported.rows.order_by("pk").values_list("round", "table"))
    assert stored == [(line.round, line.table) for line in lines]
    assert not imported.rounds.exists()


def test_they_go_with_their_club(club, mitchell):
    condemn(club)
    clear_abandoned_imports()
    connection.check_constraints()
    left = [model.objects.count() for model in (Round, Meeting, TravellerRow)]
    assert (left, Club.with_stand_ins.count()) == ([0, 0, 0], 0)
