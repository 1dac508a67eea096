"""Recording one result stores what the general edit, with its full rescore, would have."""

import os
from contextlib import nullcontext
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from django.db import transaction

from scoring.actions.importing import import_session
from scoring.actions.rescoring import is_stale
from scoring.actions.travellers import TypedLine, save_line
from scoring.bridge.engine import score_session
from scoring.bridge.handicaps import GIVEN_IN_A_FILE
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Method
from scoring.bridge.table_result import PENDING
from scoring.models import TravellerRow, editing, write_path
from scoring.models.guard import OutsideWritePath
from scoring.queries.entry import travellers_of
from scoring.queries.results import results_of
from tests.desk import type_scores
from tests.formats.random_sessions import random_session

NIGHTS = int(os.environ.get("ONE_RESULT_NIGHTS", 8))
TEXTS = [
    "110",
    "-50",
    "420",
    "-620",
    "1430",
    "4S N 10",
    "3NT E 8",
    "p",
    "np",
    "",
    "a",
    "a+-",
    "a-+",
]


@pytest.fixture
def full_rescores(monkeypatch):
    calls = []
    monkeypatch.setattr(write_path, "score_session", lambda f: calls.append(f) or score_session(f))
    return calls


def night(club, seed, method):
    """With rulings, fouled and short boards, penalties, groups of sections and handicaps."""
    facts = random_session(seed)
    lines = facts.lines
    if seed % 2:  # not yet begun, so that a save often changes the top
        lines = tuple(line._replace(result=PENDING, ruling=None) for line in lines)
    facts = replace(
        facts,
        lines=lines,
        rules=replace(facts.rules, method=method),
        pairs=tuple(replace(pair, handicap=Fraction(pair.key.number, 3)) for pair in facts.pairs),
        handicap_method=GIVEN_IN_A_FILE,
    )
    return import_session(club, None, facts, publish=True)


def random_typing(dice, session):
    section, board = (dice.choice(list(each.all())) for each in (session.sections, session.boards))
    (traveller,) = travellers_of(section, board)
    ns, ew, text = str(dice.randint(1, 6)), str(dice.randint(1, 11)), dice.choice(TEXTS)
    if not traveller.lines or dice.random() < 0.1:
        return section, board, TypedLine(ns, ew, text)
    line = dice.choice(traveller.lines)
    typed = TypedLine(line.ns, line.ew, text, line.id, line.version)
    kinds = [typed, replace(typed, remove=True), replace(typed, ns=line.ew, ew=line.ns)]
    return section, board, dice.choices(kinds, [10, 1, 1])[0]


def without_new_ids(state):
    """PostgreSQL does not give out again the ids of a save that was rolled back."""
    return [
        {column: value for column, value in record.items() if column not in ("ns_id", "ew_id")}
        for records in state.values()
        for record in records.values()
    ]


def outcome(session, section, board, typed, within):
    try:
        with within:
            save_line(section, board, None, typed)
    except Refusal as refusal:
        return str(refusal)
    results, change = results_of(session), session.changes.first()
    lines = [scored._replace(line=scored.line._replace(id=None)) for scored in results.lines]
    states = change.before, without_new_ids(change.after)
    history = change.revision, change.summary, change.action, change.is_correction, states
    versions = list(session.rows.order_by("pk").values_list("version"))
    return lines, results.standings, results.net_of, history, versions


@pytest.mark.parametrize("method", Method)
def test_it_equals_the_general_edit(club, method, full_rescores):
    saves = shortcuts = 0
    for seed in range(NIGHTS):
        session, dice = night(club, seed, method), Random(f"{method} {seed}")
        for _ in range(10):
            typing = random_typing(dice, session)
            with transaction.atomic():
                general = outcome(session, *typing, within=editing(session.pk))
                transaction.set_rollback(True)
            full_rescores.clear()
            assert outcome(session, *typing, within=nullcontext()) == general, (seed, typing)
            assert not is_stale(session), (seed, typing)
            saves += not isinstance(general, str)
            shortcuts += not (isinstance(general, str) or full_rescores)
    assert shortcuts > saves / 3


def test_a_line_beyond_the_limit_is_refused(mitchell, monkeypatch):
    """Once stored, it would have every other edit of the session refused."""
    type_scores(mitchell, 1, [420, 450, -50])
    monkeypatch.setattr("scoring.bridge.facts.MAX_RESULTS", 98)
    section, board = mitchell.sections.get(), mitchell.boards.get(number=2)
    with pytest.raises(Refusal, match="98 results at most, not 99"):
        save_line(section, board, None, TypedLine("1", "2", "110"))


def test_a_result_that_leaves_the_top_alone_reads_only_its_own_board(mitchell, monkeypatch):
    type_scores(mitchell, 1, [420, 450, -50])
    type_scores(mitchell, 2, [110])
    read = set()
    lines = write_path.Snapshot.lines

    def spy(snapshot, keys):
        read.update(line.board for line in lines(snapshot, keys))
        return lines(snapshot, keys)

    monkeypatch.setattr(write_path.Snapshot, "lines", spy)
    row = mitchell.rows.get(board__number=2, ns__number=2)
    typed = TypedLine("2", str(row.ew.number), "140", row.pk, row.version)
    save_line(row.ns.section, row.board, None, typed)
    assert read == {2}
    row.refresh_from_db()
    assert row.ns_points == Fraction(7, 2)  # Neuberg: (2 + 1) x 3/2 - 1


@pytest.mark.parametrize(
    "write", [lambda row: row.save(), lambda row: TravellerRow.objects.filter(pk=row.pk).delete()]
)
def test_an_edit_of_one_board_can_write_no_other(mitchell, write):
    board = mitchell.boards.get(number=1)
    with pytest.raises(OutsideWritePath), editing(mitchell, board_id=board.pk):
        write(mitchell.rows.exclude(board=board).first())
