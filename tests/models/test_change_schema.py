"""A change outlives the columns that it was recorded with."""

import re

import pytest

from scoring.actions import attendance
from scoring.actions.merging import merge_players
from scoring.actions.pairs import name_pairs
from scoring.actions.undo import undo
from scoring.bridge.night import Missed
from scoring.models import Change, editing
from scoring.models.change_schema import STEPS, Step, current_schema, upgraded
from scoring.models.snapshot import FACT_COLUMNS
from scoring.queries.history import entries_of
from scoring.queries.query_verdicts import verdicts_on
from tests.desk import type_scores

# As each kind was first recorded. Add a line for a new kind, and a step for anything else.
FIRST_COLUMNS = {
    "session": "title date stored_rules accepted_doubts stored_handicap_method published_at "
    "deleted_at",
    "section": "letter numbered_apart stored_movement",
    "board": "number dealer vulnerability",
    "entrant": "section_id number name ranked carry_over",
    "entrant_player": "entrant_id place player_id",
    "fixture": "section_id round first second boards is_half is_shown first_imps second_imps "
    "first_points second_points carry_over blame drawn_on",
    "pair": "section_id line number direction first_player_id second_player_id ranked handicap",
    "penalty": "pair_id percent_of_top imps reason",
    "incident": "section_id kind pair_id opponents_id board_id planned_board round back_in missed "
    "void_results",
    "row": "board_id ns_id ew_id round table status score contract declarer tricks lead ditto "
    "stored_ruling ruling_reason foul_group",
}


def test_the_steps_lead_to_todays_columns():
    first = {kind: {"1": dict.fromkeys(names.split())} for kind, names in FIRST_COLUMNS.items()}
    reached = {kind: set(records["1"]) for kind, records in upgraded(first, 1).items()}
    today = {kind: set(columns) for kind, columns in FACT_COLUMNS.items()}
    assert reached == today, "Add a step to scoring/models/change_schema.py."


def test_the_steps_are_numbered_in_order():
    assert list(STEPS) == list(range(2, len(STEPS) + 2))


def test_no_step_hides_a_person_from_erasure():
    """Erasing and merging search the stored JSON for these, as it is stored."""
    moved = [column for step in STEPS.values() for column in (*step.renamed, *step.dropped)]
    personal = [name for name in moved if re.search("player_id|reason|accepted_doubts", name)]
    assert personal == [], "Have the migration rewrite the stored changes instead."


@pytest.fixture
def predate(monkeypatch):
    """Makes a session's newest change one that was stored before a further step."""

    def rewrite(session, step, as_it_was):
        change = session.changes.first()
        for state in (change.before, change.after):
            for record in state.get(step.kind, {}).values():
                as_it_was(record)
        change.save()
        monkeypatch.setitem(STEPS, current_schema() + 1, step)
        return change.revision

    return rewrite


def test_an_undo_survives_an_added_nullable_foreign_key(mitchell, predate):
    attendance.leave_early(mitchell.pairs.get(number=14), None, 5, Missed.SIT_OUT)
    undo(mitchell, None, mitchell.changes.first().revision)
    step = Step("incident", added={"opponents_id": None})
    undo(mitchell, None, predate(mitchell, step, lambda record: record.pop("opponents_id")))
    assert list(mitchell.incidents.values_list("pair__number", "opponents")) == [(14, None)]


def test_an_undo_survives_a_renamed_and_a_dropped_column(seven_tables, predate):
    with editing(seven_tables):
        seven_tables.rows.get(score=460).delete()
    step = Step("row", renamed={"raw": "score"}, dropped=("colour",))
    revision = predate(seven_tables, step, lambda row: row.update(raw=row.pop("score"), colour=1))

    (entry,) = entries_of(seven_tables, [seven_tables.changes.first()])
    assert re.match("Board 1, 4 v 11: removed.*460", entry.details[0].words)
    undo(seven_tables, None, revision)
    assert seven_tables.rows.get(score=460).ns_points == 12


def test_a_change_that_a_merge_rewrites_is_upgraded_only_once(mitchell, predate):
    pair = mitchell.pairs.get(number=3)
    kept, twin = (mitchell.club.players.create(name=name) for name in ("Ada Birch", "A. Birch"))
    name_pairs(mitchell, None, {(pair.pk, "first_player"): twin})
    swap = Step("pair", renamed={"line": "number", "number": "line"})
    predate(mitchell, swap, lambda was: was.update(line=was["number"], number=was["line"]))
    merge_players(kept, twin)
    assert mitchell.changes.first().after["pair"][str(pair.pk)]["number"] == 3


def test_a_side_that_is_fetched_later_is_upgraded_too(seven_tables, predate):
    with editing(seven_tables):
        seven_tables.rows.filter(score=460).update(score=490)
    step = Step("row", renamed={"raw": "score"})
    predate(seven_tables, step, lambda row: row.update(raw=row.pop("score")))
    (row,) = Change.objects.defer("after").first().after["row"].values()
    assert row["score"] == 490


def test_a_verdict_reads_its_changes_in_one_query(seven_tables, django_assert_num_queries):
    """A change that is read without its schema has to ask for it."""
    row = seven_tables.rows.first()
    query = seven_tables.queries.create(row_id=row.pk, pair_id=row.ns_id, board=1, state="declined")
    type_scores(seven_tables, 1, [110])
    with django_assert_num_queries(1):
        verdicts_on([(query, row)])
