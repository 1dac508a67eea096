"""What every write to a session guarantees.

The seven-table board scores 6, 6, 2, 12, 6, 10, 0 for NS 1 to 7. If NS 7 turn their -50 into 490,
they take the top and everyone else drops by 2.
"""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
from django.db import connection

from scoring.actions.sessions import unpublish
from scoring.bridge.engine import score_session
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import PRESETS
from scoring.bridge.table_result import PENDING, TableResult
from scoring.models import (
    Change,
    Club,
    ClubSession,
    Pair,
    Penalty,
    Player,
    Standing,
    TravellerRow,
    editing,
)
from scoring.queries.results import results_of
from tests.cast import import_text, start_mitchell

AS_PLAYED = [6, 6, 2, 12, 6, 10, 0]
CORRECTED = [4, 4, 0, 10, 4, 8, 12]
NAMED = "board,ns,ew,score,ns names\n1,1,2,420,Ada Birch & Finn Reed\n1,3,4,450,"


def ns_points(session):
    return list(session.rows.order_by("ns__number").values_list("ns_points", flat=True))


def row_of(session, ns):
    return session.rows.get(ns__number=ns)


def rescored(session, ns, score):
    row = row_of(session, ns)
    row.result = TableResult.of_score(score)
    row.save()
    return row


def revision(session):
    return ClubSession.objects.get(pk=session.pk).revision


def test_a_new_session_is_scored_as_its_first_change(seven_tables):
    assert ns_points(seven_tables) == AS_PLAYED
    assert [(c.revision, c.is_correction) for c in seven_tables.changes.all()] == [(1, False)]


def test_a_bare_save_rescores_and_records_before_and_after(seven_tables):
    row = rescored(seven_tables, 7, 490)

    assert ns_points(seven_tables) == CORRECTED
    assert Standing.objects.get(pair=row.ns).percent == 100
    change = seven_tables.changes.first()
    assert (change.revision, change.is_correction, revision(seven_tables)) == (2, True, 2)
    assert list(change.before) == list(change.after) == ["row"]
    assert {id_: was["score"] for id_, was in change.before["row"].items()} == {str(row.pk): -50}
    assert {id_: now["score"] for id_, now in change.after["row"].items()} == {str(row.pk): 490}


def test_only_the_row_that_was_edited_gets_a_new_version(seven_tables):
    rescored(seven_tables, 7, 490)
    versions = seven_tables.rows.order_by("ns__number").values_list("version", flat=True)
    assert list(versions) == [1, 1, 1, 1, 1, 1, 2]


def test_a_bare_delete_rescores_and_keeps_what_was_there(seven_tables):
    row = row_of(seven_tables, 7)
    row_id = str(row.pk)
    row.delete()

    assert ns_points(seven_tables) == [4, 4, 0, 10, 4, 8]
    change = seven_tables.changes.first()
    assert (change.before["row"][row_id]["score"], change.after) == (-50, {})


def test_deleting_a_pair_records_the_rows_that_went_with_it(seven_tables):
    seven_tables.pairs.get(number=7).delete()
    assert ns_points(seven_tables) == [4, 4, 0, 10, 4, 8]
    assert set(seven_tables.changes.first().before) == {"pair", "row"}


def test_a_change_to_a_draft_is_no_correction(seven_tables):
    unpublish(seven_tables, None)
    rescored(seven_tables, 7, 490)
    assert not seven_tables.changes.first().is_correction


def test_a_refusal_rolls_everything_back(seven_tables):
    def seat_a_pair_twice():
        with editing(seven_tables):
            rescored(seven_tables, 7, 490)
            seven_tables.rows.filter(ns__number=2).update(ns=row_of(seven_tables, 1).ns)

    with pytest.raises(Refusal, match="Pair 1 would be counted twice on board 1"):
        seat_a_pair_twice()

    assert row_of(seven_tables, 7).score == -50
    assert ns_points(seven_tables) == AS_PLAYED
    assert (seven_tables.changes.count(), revision(seven_tables)) == (1, 1)


def test_a_refused_inner_edit_leaves_nothing_though_the_outer_goes_on(seven_tables):
    def refused_halfway():
        with editing(seven_tables):
            rescored(seven_tables, 1, 1520)
            raise Refusal("No.")

    with editing(seven_tables):
        with pytest.raises(Refusal):
            refused_halfway()
        rescored(seven_tables, 7, 490)

    assert ns_points(seven_tables) == CORRECTED


def test_nothing_can_name_another_sessions_pair(seven_tables, howell):
    stranger, row = howell.pairs.first(), row_of(seven_tables, 1)
    row.ew = stranger
    with pytest.raises(Refusal, match="not in this session"):
        row.save()
    with pytest.raises(Refusal, match="not in this session"):
        Penalty(session=seven_tables, pair=stranger).save()


def test_saving_what_is_already_there_makes_no_change(seven_tables):
    row_of(seven_tables, 1).save()
    seven_tables.save()
    with editing(seven_tables) as edit:
        pass
    assert (edit.change, seven_tables.changes.count(), revision(seven_tables)) == (None, 1, 1)


def test_a_stale_row_cannot_take_back_points_or_pass_for_a_correction(seven_tables):
    stale = row_of(seven_tables, 1)
    rescored(seven_tables, 7, 490)
    stale.save()
    assert ns_points(seven_tables) == CORRECTED
    assert revision(seven_tables) == 2


def test_a_stale_row_cannot_take_back_its_version(seven_tables):
    stale = row_of(seven_tables, 7)
    rescored(seven_tables, 7, 490)
    stale.result = TableResult.of_score(490)
    stale.save()
    assert row_of(seven_tables, 7).version == 2


def test_a_stale_session_cannot_take_back_the_revision(seven_tables):
    stale = ClubSession.objects.get(pk=seven_tables.pk)
    rescored(seven_tables, 7, 490)
    stale.save()
    assert revision(seven_tables) == 2
    stale.revision, stale.title = 0, "Renamed"
    stale.save()
    assert revision(seven_tables) == 3


def test_a_stale_club_cannot_take_back_its_revision(club):
    Club.objects.get().save()
    latest = Club.objects.get().revision
    club.save()
    assert Club.objects.get().revision == latest + 1


def test_nested_edits_make_one_change(seven_tables, scorer):
    with editing(seven_tables, scorer, "Outer"):
        rescored(seven_tables, 7, 490)
        with editing(seven_tables, None, "Inner"):
            rescored(seven_tables, 3, 400)

    change = seven_tables.changes.first()
    assert (change.revision, change.user, change.summary) == (2, scorer, "Outer")
    assert sorted(row["score"] for row in change.after["row"].values()) == [400, 490]


def test_new_club_rules_leave_old_sessions_alone(seven_tables, club):
    club.stored_rules = PRESETS["acbl"].as_dict()
    club.save()
    rescored(seven_tables, 7, 490)
    assert ns_points(seven_tables) == CORRECTED


def test_new_session_rules_rescore_it(seven_tables):
    seven_tables.stored_rules = PRESETS["acbl"].as_dict()
    seven_tables.save()
    assert ns_points(seven_tables) == [3, 3, 1, 6, 3, 5, 0]


def test_stored_results_are_exactly_the_engines(howell):
    howell.stored_rules = PRESETS["standard"].as_dict()
    howell.save()
    howell.rows.filter(score__isnull=False).first().delete()
    Penalty(session=howell, pair=howell.pairs.first(), percent_of_top=Fraction(100, 3)).save()

    stored = results_of(howell)
    assert stored == score_session(stored.facts)
    assert any(standing.points.denominator % 3 == 0 for standing in stored.standings)


def test_a_session_can_be_deleted_outright(club, howell):
    import_text(club, NAMED).delete()
    assert list(ClubSession.objects.all()) == [howell]
    assert not Pair.objects.exclude(session=howell).exists()
    assert Player.objects.count() == 2


def test_a_club_can_be_deleted_outright(club):
    import_text(club, NAMED)
    club.delete()
    for model in (ClubSession, Pair, TravellerRow, Standing, Change, Player):
        assert not model.objects.exists()


def test_scorers_saving_at_once_lose_nothing(transactional_db, club):
    session = start_mitchell(club, tables=3, rounds=3, boards_per_round=2)

    def enter(row):
        try:
            row.result = TableResult.of_score(100 + 10 * row.table)
            row.save()
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as scorers:
        list(scorers.map(enter, list(session.rows.all())))

    assert revision(session) == session.changes.count() == 1 + 18
    assert set(session.rows.values_list("table", "ns_points")) == {(1, 0), (2, 2), (3, 4)}


def test_a_new_score_that_moves_no_points_is_still_a_correction(seven_tables):
    rescored(seven_tables, 7, -100)
    assert ns_points(seven_tables) == AS_PLAYED
    assert seven_tables.changes.first().is_correction


def test_a_penalty_after_publishing_is_a_correction(seven_tables):
    seven_tables.penalties.create(pair=seven_tables.pairs.get(number=4))
    assert seven_tables.changes.first().is_correction


def test_a_row_cannot_name_another_sessions_board(seven_tables, mitchell):
    row = row_of(seven_tables, 1)
    row.board = mitchell.boards.get(number=2)
    with pytest.raises(Refusal, match="not in this session"):
        row.save()


def test_a_cleared_line_keeps_no_points(seven_tables):
    row = row_of(seven_tables, 7)
    row.result = PENDING
    row.save()
    assert ns_points(seven_tables) == [4, 4, 0, 10, 4, 8, None]


def test_a_pairs_stored_direction_decides_its_list(seven_tables):
    with editing(seven_tables) as edit:
        edit.session.stored_rules |= {"winners": 2}
        edit.session.save()
        seven_tables.pairs.filter(number=1).update(direction="EW")
    lists = dict(Standing.objects.values_list("pair__number", "list_name"))
    assert (lists[1], lists[2]) == ("EW", "NS")
