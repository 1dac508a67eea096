"""The EBU's 70% rule, and charge code 11."""

from dataclasses import replace

import pytest

from scoring.actions.importing import import_session
from scoring.actions.sessions import start_session
from scoring.bridge.engine import score_session
from scoring.bridge.facts import BoardFacts, Line, PairFacts, SessionFacts
from scoring.bridge.movements.mitchell import mitchell
from scoring.bridge.national.withheld import awards_note
from scoring.bridge.rules import Rules, Scheme
from scoring.bridge.table_result import PENDING, Status, TableResult
from scoring.models import TravellerRow, editing
from scoring.models.snapshot import Snapshot
from scoring.queries.results import results_of
from tests.cast import TUESDAY
from tests.page_forms import open_form

EBU = Rules(masterpoints=Scheme.EBU, winners=2)


def night(tables, rounds, each, rules=EBU, entered=99):
    movement = mitchell(tables, rounds, each)
    lines = tuple(
        Line(board, s.ns, s.ew, TableResult(Status.PLAYED, 10 * s.table))
        if s.round <= entered
        else Line(board, s.ns, s.ew, PENDING)
        for s in movement.played
        for board in s.boards
    )
    boards = tuple(map(BoardFacts.standard, movement.boards))
    return SessionFacts(tuple(map(PairFacts, movement.pairs)), boards, lines, rules)


@pytest.mark.parametrize(
    ("tables", "rounds", "each", "pays"),
    [(17, 12, 2, True), (12, 8, 3, False), (15, 8, 3, False), (10, 7, 3, True)],
    ids=["24 of 34", "24 of 36", "24 of 45", "exactly 70%"],
)
def test_pairs_must_be_scheduled_to_play_70_percent(tables, rounds, each, pays):
    assert score_session(night(tables, rounds, each)).awards_masterpoints is pays


def test_the_note_says_why():
    assert awards_note(score_session(night(15, 8, 3))) == (
        "No masterpoints: pairs are scheduled to play 24 of the 45 boards in use, "
        "and the EBU requires 70%."
    )


def test_a_half_entered_night_and_a_sit_out_go_by_the_schedule():
    assert score_session(night(11, 8, 3, entered=6)).awards_masterpoints  # 18 so far, of 33
    facts = night(11, 8, 3)
    missing = facts.pairs[-1].key
    lines = tuple(line for line in facts.lines if line.ew != missing)
    assert score_session(replace(facts, pairs=facts.pairs[:-1], lines=lines)).awards_masterpoints


def test_a_session_stored_before_the_rule_keeps_its_awards():
    stored = Rules.from_dict({"masterpoints": "ebu", "winners": 2})
    assert score_session(night(15, 8, 3, stored)).awards_masterpoints


def test_an_upgraded_club_has_the_rule_for_new_sessions_only(club, as_scorer):
    club.stored_rules = of_1_0_0 = {"masterpoints": "ebu", "winners": 2}
    club.save()
    facts = replace(night(12, 8, 3, club.rules), title="A", date=TUESDAY)
    session = import_session(club, None, facts, publish=True)
    assert not results_of(session).awards_masterpoints
    with editing(session) as edit:
        edit.session.stored_rules = of_1_0_0
        edit.session.save()
    open_form(as_scorer, session.url("session-details")).send(title="B")
    session.refresh_from_db()
    assert session.title == "B"
    assert results_of(session).awards_masterpoints


def test_supervised_play_pays_nothing():
    assert score_session(night(7, 7, 3, replace(EBU, charge_code="22"))).awards_masterpoints
    results = score_session(night(7, 7, 3, replace(EBU, charge_code="11")))
    assert not results.awards_masterpoints
    assert "charge code 11" in awards_note(results)


@pytest.mark.parametrize("has_movement", [True, False])
@pytest.mark.parametrize(
    ("rounds", "code", "pays"), [(7, "10", True), (6, "10", False), (7, "11", False)]
)
def test_saving_one_board_judges_as_a_rescore_does(club, rounds, code, pays, has_movement):
    rules, layout = replace(EBU, charge_code=code), mitchell(9, rounds, 3)
    session = start_session(club, None, title="A", date=TUESDAY, rules=rules, layout=layout)
    with editing(session):
        for table in range(1, 10):
            early = session.rows.filter(round__lte=6, table=table)
            early.update(status=Status.PLAYED, score=10 * table)
        if not has_movement:
            session.sections.update(stored_movement="")
    # The first leaves the top alone, and the second may move it.
    for row in (session.rows.filter(round=1).first(), session.rows.filter(round=rounds).first()):
        with editing(session, board_id=row.board_id) as edit:
            stored = TravellerRow.objects.get(pk=row.pk)
            stored.status, stored.score = Status.PLAYED, 2000
            edit.save_row(stored)
        results = results_of(session)
        assert results.awards_masterpoints is pays
        assert results.standings == score_session(Snapshot.of(session.pk).facts()).standings
