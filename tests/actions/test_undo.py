import datetime
import random
from contextlib import suppress
from fractions import Fraction

import pytest

from scoring.actions import boards, pairs, sections, sessions
from scoring.actions.doubts import accept_doubt
from scoring.actions.undo import undo
from scoring.bridge.movements.mitchell import mitchell as mitchell_movement
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Method, Rules
from scoring.models import editing
from scoring.queries.check import check_of
from scoring.queries.results import results_of
from tests.cast import start_mitchell


def change_row(session, ns, **values):
    with editing(session):
        session.rows.filter(ns__number=ns).update(**values)
    return latest(session)


def latest(session):
    return session.changes.first().revision


def assert_refused(session, revision, reason):
    was = results_of(session), latest(session)
    with pytest.raises(Refusal, match=reason):
        undo(session, None, revision)
    assert (results_of(session), latest(session)) == was


def test_an_earlier_change_is_undone_in_its_own_columns_only(seven_tables, scorer):
    first = change_row(seven_tables, 3, score=450)
    change_row(seven_tables, 3, stored_ruling="A6040")
    undo(seven_tables, scorer, first)
    row, change = seven_tables.rows.get(ns__number=3), seven_tables.changes.first()
    assert (row.score, row.stored_ruling) == (420, "A6040")
    assert (change.undoes, change.user) == (first, scorer)
    undo(seven_tables, scorer, change.revision)
    assert seven_tables.rows.get(ns__number=3).score == 450


@pytest.mark.parametrize("later", [{"score": 480}, {"contract": "4H"}])
def test_a_result_changed_again_is_not_undone(seven_tables, later):
    first = change_row(seven_tables, 3, score=450)
    change_row(seven_tables, 3, **later)
    assert_refused(seven_tables, first, "Board 1, 3 v 10 was changed again in change 3")


def test_a_creation_is_not_undone(seven_tables):
    assert_refused(seven_tables, 1, "start of a session")


def test_later_scores_are_never_taken_along(seven_tables):
    boards.add_boards(seven_tables, None, [2])
    ns, ew = seven_tables.pairs.order_by("number")[:2]
    board = seven_tables.boards.get(number=2)
    seven_tables.rows.create(board=board, ns=ns, ew=ew, status="played", score=110)
    assert_refused(seven_tables, 2, r"Board 2 would be removed.*Board 2, 1 v 2")


def test_a_number_taken_since_is_not_taken_twice(seven_tables):
    boards.remove_board(seven_tables.boards.get(), None)
    boards.add_boards(seven_tables, None, [1])
    assert_refused(seven_tables, 2, "Board 1 cannot be put back")


def test_a_line_does_not_return_without_its_board(seven_tables):
    seven_tables.rows.first().delete()
    boards.remove_board(seven_tables.boards.get(), None)
    assert_refused(seven_tables, 2, "needs a board")


def test_a_line_entered_again_does_not_return(seven_tables):
    row = seven_tables.rows.first()
    row.delete()
    seven_tables.rows.create(board=row.board, ns=row.ns, ew=row.ew)
    assert_refused(seven_tables, 2, "entered again")


def test_a_name_returns_only_if_its_player_is_free(seven_tables):
    one, two = ((pair.pk, "first_player") for pair in seven_tables.pairs.order_by("number")[:2])
    for names in ({one: "Ann Lee"}, {one: None}, {two: "Ann Lee"}):
        pairs.name_pairs(seven_tables, None, names)
    assert_refused(seven_tables, 3, "Ann Lee is now in pair 2")
    undo(seven_tables, None, 4)
    seven_tables.club.players.all().delete()
    assert_refused(seven_tables, 3, "no longer on the club")


def test_one_acceptance_is_undone_beside_a_later_one(mitchell):
    first, second = (doubt.key for doubt in check_of(mitchell).open)
    accept_doubt(mitchell, None, first)
    accept_doubt(mitchell, None, second)
    undo(mitchell, None, 2)
    mitchell.refresh_from_db()
    assert mitchell.accepted_doubts == [second]


def random_edits(session, dice):
    def any_of(records):
        return dice.choice(list(records.order_by("pk")))

    def on_a_row(**values):
        session.rows.filter(pk=any_of(session.rows).pk).update(**values)

    def swap_direction():
        row = any_of(session.rows)
        session.rows.filter(pk=row.pk).update(ns=row.ew, ew=row.ns)

    def trade_numbers():
        one, two = dice.sample(list(session.sections.first().pairs.order_by("pk")), 2)
        for pair, number in ((one, 999), (two, one.number), (one, two.number)):
            session.pairs.filter(pk=pair.pk).update(number=number)

    def change_details():
        date, method = datetime.date(2021, 3, dice.randint(1, 28)), dice.choice(list(Method))
        sessions.change_details(session, None, title="Cup", date=date, rules=Rules(method=method))

    def name():
        seat = any_of(session.pairs).pk, "first_player"
        pairs.name_pairs(session, None, {seat: f"Player {dice.random()}"})

    def score():
        for _ in range(6):
            on_a_row(status="played", score=dice.choice([110, -100, 420, -620]))

    return [
        *(score, score, swap_direction, trade_numbers, change_details, name),
        lambda: on_a_row(stored_ruling="40% 430 + 60% -50", ruling_reason="Hesitation"),
        lambda: session.penalties.create(pair=any_of(session.pairs), imps=Fraction(5, 2)),
        lambda: any_of(session.rows).delete(),
        lambda: pairs.remove_pair(any_of(session.pairs), None),
        lambda: boards.remove_board(any_of(session.boards), None),
        lambda: boards.add_boards(session, None, [dice.randint(1, 30)]),
        lambda: sections.add_section(session, None, mitchell_movement(5, 3, 2).numbered_on()),
        lambda: sections.remove_section(any_of(session.sections), None),
        lambda: sessions.publish(session, None),
        lambda: sessions.unpublish(session, None),
    ]


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_undone_in_reverse_restore_every_state(club, as_scorer, seed):
    session, dice = start_mitchell(club, tables=5, rounds=3), random.Random(seed)
    states, edits = {1: results_of(session)}, random_edits(session, dice)
    for edit in dice.sample(edits * 2, 24):
        with suppress(Refusal), editing(session):
            edit()
        states[latest(session)] = results_of(session)
    assert len(states) > 15
    for revision in range(len(states), 1, -1):
        undo(session, None, revision)
        assert results_of(session) == states[revision - 1]
    assert as_scorer.get(session.url("history")).status_code == 200
