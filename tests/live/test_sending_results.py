"""`POST results/`, status by status. Table 1 has boards 1 and 2 in round 1, and 3 and 4 next."""

import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from scoring.actions.live import results
from scoring.actions.live.cards import choose_cards, replace_codes
from scoring.actions.live.held import dismiss_entry
from scoring.actions.live.play import end_play, go_live
from scoring.actions.rulings import give_ruling
from scoring.actions.sessions import delete_session, publish
from scoring.actions.undo import undo
from scoring.bridge.rulings import Ruling
from scoring.models import Entry, Play
from scoring.queries.live.entries import entries_out_of_turn, waiting_entries
from scoring.queries.live.odd_looks import odd_looks
from tests.cast import start_mitchell
from tests.live.tables import Table, type_on

PASS = {"contract": "PASS", "by": None, "tricks": None}


@pytest.fixture
def table(live):
    return Table(live, 1)


def answer(response):
    return response.status_code, response.json()


def why(response):
    return response.status_code, response.json().get("why")


def id_of(table, round_=1, nth=0):
    return table.ids()[table.line(round_, nth).pk]


def waiting(session):
    return [each.entry.key for each in waiting_entries(session)]


@pytest.mark.parametrize(
    ("nth", "played", "score"),
    [
        (0, {}, 420),
        (1, {}, 620),  # North-South are vulnerable on board 2
        (1, {"contract": "3NT", "by": "W", "tricks": 10, "lead": "H10"}, -430),
        (1, {"contract": "2hx", "by": "s", "tricks": 5}, -800),
        (0, {"contract": "1C", "tricks": 0}, -350),
        (0, {"ns": None, "ew": None, "lead": None, "unknown": [1]}, 420),
        (0, PASS, 0),
    ],
)
def test_a_result_is_committed(table, nth, played, score):
    assert answer(table.send(table.entry(1, nth, **played))) == (200, {"score": score})
    assert table.line(1, nth).score == score


def test_the_lead_is_kept_and_no_cookie_is_set(table):
    response = table.send(table.entry(lead="DA"))
    assert table.line().lead == "DA"
    assert not response.cookies


def test_the_same_entry_again_changes_nothing(live, table):
    entry = table.enter()
    changes = live.changes.count()
    assert answer(table.send(entry)) == (200, {"score": 420})
    assert (live.changes.count(), Entry.objects.count()) == (changes, 1)


@pytest.mark.parametrize("lead", [None, "DA", "C2"])
def test_the_same_result_from_a_second_phone_is_one_result(live, table, lead):
    first = table.enter(lead="DA")
    changes = live.changes.count()
    assert answer(table.send(table.entry(lead=lead))) == (200, {"score": 420})
    assert (live.changes.count(), table.line().lead) == (changes, "DA")
    assert id_of(table) == first["id"]


def test_a_right_guess_is_shown_to_the_director_and_a_retry_is_not(live, table):
    table.send(table.enter())
    table.enter()
    assert [x.words for x in odd_looks(live)] == [
        "A phone sent the result that board 1 already had."
    ]


@pytest.mark.parametrize("typed", ["420", "4S= N", "4S= N HK"])
def test_the_result_that_the_scorer_typed_is_the_same_result(live, table, typed):
    type_on(table.line(), typed)
    changes = live.changes.count()
    assert answer(table.send(table.entry(lead="DA"))) == (200, {"score": 420})
    assert live.changes.count() == changes


@pytest.mark.parametrize("other", [{"tricks": 9}, {"contract": "4H"}, {"by": "S"}, PASS])
def test_a_different_result_is_not_saved_and_reveals_nothing(live, table, other):
    first, second = table.enter(id="first"), table.entry(**other)
    clash = {
        "error": "The line already had a different result.",
        "why": "different",
        "current": first["id"],
        "can_correct": True,
    }
    assert [answer(table.send(second)) for _ in range(2)] == [(409, clash)] * 2
    assert str(table.line().result) == "4S= by N, NS 420"
    assert waiting(live) == [second["id"]]


def test_a_clash_moves_play_on_once(live, table):
    table.enter()
    clashing, before = table.entry(tricks=9), Play.objects.get().revision
    table.send(clashing), table.send(clashing)
    assert Play.objects.get().revision == before + 1


@pytest.mark.parametrize("other", [{"tricks": 9}, {"board": 2}, {"round": 2, "board": 3}])
def test_an_id_cannot_be_used_for_something_else(live, table, other):
    entry = table.enter()
    assert [why(table.send(entry | other)) for _ in range(2)] == [(409, "id-reused")] * 2
    assert live.rows.exclude(score=None).get().score == 420
    # A guess at what an id stands for is seen by the director.
    assert waiting(live) == [entry["id"]]
    assert answer(table.send(entry)) == (200, {"score": 420})


def test_two_tables_may_choose_the_same_id(live, table):
    table.enter(id="1")
    Table(live, 2).enter(id="1")
    assert live.rows.exclude(score=None).count() == 2


def test_a_correction_replaces_the_result_and_a_retry_leaves_it(table):
    first = table.enter()
    second = table.enter(tricks=11, replaces=first["id"])
    third = table.enter(tricks=12, replaces=second["id"])
    retries = [answer(table.send(each)) for each in (first, second)]
    assert retries == [(200, {"score": 420}), (200, {"score": 450})]
    assert (table.line().score, id_of(table)) == (480, third["id"])


def test_a_stale_correction_clashes_even_when_its_result_has_come_back(table):
    first = table.enter()
    second = table.enter(tricks=11, replaces=first["id"])
    third = table.enter(replaces=second["id"])
    response = table.send(table.entry(tricks=9, replaces=first["id"]))
    assert (response.status_code, response.json()["current"]) == (409, third["id"])


def test_a_phone_that_agreed_may_correct_by_its_own_id(table):
    table.enter()
    table.enter(tricks=11, replaces=table.enter()["id"])
    assert table.line().score == 450


def test_a_correction_may_be_of_the_lead_alone(table):
    table.enter(lead="C2", replaces=table.enter(lead="DA")["id"])
    assert table.line().lead == "C2"


def test_a_typed_line_is_corrected_by_its_current_id(table):
    type_on(table.line(), "450")
    current = table.send(table.entry()).json()["current"]
    type_on(table.line(), "480")
    assert table.send(table.entry(replaces=current)).status_code == 409
    table.enter(replaces=id_of(table))
    assert table.line().score == 420


@pytest.mark.parametrize("same_id", [True, False])
def test_a_table_settles_its_own_clash(live, table, same_id):
    first, second = table.enter(), table.entry(tricks=11)
    table.send(second)
    table.enter(tricks=11, replaces=first["id"], id=second["id"] if same_id else "third")
    assert answer(table.send(second)) == (200, {"score": 450})
    type_on(table.line(), "480")
    assert waiting(live) == []


LATER = {
    "correction": (lambda table: type_on(table.line(), "-50"), -50),
    "clearing": (lambda table: type_on(table.line(), ""), None),
    "undo": (lambda table: undo(table.session, None, table.line().version), None),
}


@pytest.mark.parametrize("later", LATER)
def test_a_retry_undoes_nothing_that_staff_did(table, later):
    entry, clashing = table.enter(), table.entry(tricks=11)
    table.send(clashing)
    act, score = LATER[later]
    act(table)
    assert answer(table.send(entry)) == (200, {"score": 420})
    assert table.send(clashing).status_code == (202 if score is None else 409)
    assert table.line().score == score


def test_after_an_undo_the_table_has_the_earlier_result_or_none(live, table):
    first = table.enter()
    entered = table.line().version
    table.enter(tricks=11, replaces=first["id"])
    undo(live, None, table.line().version)
    assert (id_of(table), table.line().score) == (first["id"], 420)
    undo(live, None, entered)
    assert table.ids() == {}
    table.enter(tricks=12)
    assert table.line().score == 480


def test_a_correction_is_the_directors_once_the_table_has_gone_on(live, table):
    first = table.enter()
    table.enter(2)
    late = table.entry(tricks=11, replaces=first["id"])
    response = table.send(late)
    assert why(response) == (409, "too-late")
    assert (response.json()["current"], response.json()["can_correct"]) == (first["id"], False)
    assert (table.line().score, waiting(live)) == (420, [late["id"]])


def test_undoing_the_later_round_lets_the_table_correct_again(live, table):
    first = table.enter()
    table.enter(2)
    undo(live, None, table.line(2).version)
    table.enter(tricks=11, replaces=first["id"])
    assert table.line().score == 450


def test_a_late_play_is_saved_and_may_be_corrected(table):
    table.enter(1, 1), table.enter(2, 1), table.enter(2, 0)
    table.enter(tricks=11, replaces=table.enter()["id"])
    assert table.line().score == 450


def test_only_entries_out_of_turn_are_marked(live, table):
    table.enter(1, 1)
    table.enter(tricks=11, replaces=table.enter(1, 0)["id"])
    table.enter(2)
    early = table.enter(5)
    assert [each.key for each in entries_out_of_turn(live)] == [early["id"]]


@pytest.mark.parametrize("reason", ["Misinformation", ""])
@pytest.mark.parametrize("entered_first", [True, False])
def test_a_ruling_is_never_overwritten(live, table, reason, entered_first):
    entry = table.enter() if entered_first else table.entry()
    give_ruling(table.line(), None, Ruling.artificial(60, 40), reason)
    ruled = table.line().version
    assert table.send(entry).status_code == (200 if entered_first else 409)
    assert why(table.send(table.entry(tricks=9, replaces=id_of(table)))) == (409, "ruled")
    assert table.line().version == ruled


@pytest.mark.parametrize("ending", [end_play, publish, delete_session])
def test_a_result_after_the_end_waits_for_the_director(live, table, ending):
    saved, late = table.enter(), table.entry(1, 1)
    ending(live, None)
    assert [why(table.send(late)) for _ in range(2)] == [(202, "ended")] * 2
    assert answer(table.send(saved)) == (200, {"score": 420})
    assert (table.line(1, 1).score, waiting(live)) == (None, [late["id"]])


def test_after_the_end_a_right_guess_looks_like_a_wrong_one(live, table):
    table.enter()
    end_play(live, None)
    right, wrong = table.entry(), table.entry(tricks=9)
    assert answer(table.send(right)) == answer(table.send(wrong))
    assert waiting(live) == [wrong["id"]]


def test_a_dismissed_result_does_not_come_back_with_a_retry(live, table):
    entry = table.entry()
    end_play(live, None)
    table.send(entry)
    dismiss_entry(live, Entry.objects.get().pk)
    go_live(live, None)
    assert table.send(entry).status_code == 202
    assert (table.line().score, waiting(live)) == (None, [])


def test_last_weeks_result_never_lands_in_this_weeks_session(club, live, table):
    entry = table.entry()
    publish(live, None)
    this_week = start_mitchell(club)
    go_live(this_week, None)
    assert Table(this_week, 1).address == table.address
    assert table.send(entry).status_code == 202
    assert not this_week.rows.exclude(score=None).exists()
    assert (waiting(live), waiting(this_week)) == ([entry["id"]], [])


def test_a_code_replaced_during_the_session_keeps_results_for_the_director(club, live, table):
    saved, unsent = table.enter(), table.entry(1, 1)
    replace_codes(club, club.table_cards.all())
    assert answer(table.send(saved)) == (200, {"score": 420})
    assert why(table.send(unsent)) == (202, "code-replaced")
    assert (table.line(1, 1).score, waiting(live)) == (None, [unsent["id"]])


def test_a_code_replaced_before_the_session_is_no_code(club, live, table):
    publish(live, None)
    replace_codes(club, club.table_cards.all())
    this_week = start_mitchell(club)
    go_live(this_week, None)
    assert table.send(Table(this_week, 1).entry()).status_code == 404
    assert not Entry.objects.exists()


@pytest.mark.parametrize("first_card", [("B", 1), ("A", 2)])
def test_a_result_that_waited_while_its_card_was_moved_is_held(live, first_card):
    table = Table(live, 2)
    saved, unsent = table.enter(), table.entry(1, 1)
    choose_cards(live, {"A": first_card})
    assert answer(table.send(saved)) == (200, {"score": 420})
    assert why(table.send(unsent)) == (202, "card-moved")
    assert waiting_entries(live)[0].line == table.line(1, 1)


def test_an_unknown_code_is_not_found(table):
    entry, table.address = table.entry(), "/t/222222222/results/"
    assert table.send(entry).status_code == 404


def test_only_this_tables_own_sessions_can_be_named(club, live, table, outsider):
    theirs = start_mitchell(outsider.memberships.get().club)
    go_live(theirs, None)
    paths = [
        theirs.get_absolute_url(),
        f"/clubs/riverside/sessions/{theirs.pk}/",
        f"/clubs/hilltop/sessions/{live.pk}/",
        start_mitchell(club, 3, 3, 1).get_absolute_url(),
        "/clubs/riverside/sessions/999999999999999999/",
    ]
    refused = 400, {"error": "This table has not played in that session."}
    assert [answer(table.send(table.entry(session=path))) for path in paths] == [refused] * 5
    assert not Entry.objects.exists()


@pytest.mark.parametrize("pairs", [{"ns": "2"}, {"ew": "9"}, {"ns": "8", "ew": "1"}, {"ns": "B1"}])
def test_pairs_that_do_not_fit_are_held(table, pairs):
    assert why(table.send(table.entry(**pairs))) == (202, "pairs")
    assert table.line().is_blank


def test_a_pairs_id_may_have_its_sections_letter(table):
    table.enter(ns="A1", ew="a8")
    assert table.line().score == 420


NOT_NUMBERS = [None, "1", 1.0, True, [1], {}, -1, 10**400, float("inf"), float("nan")]
NOT_TEXTS = [7, True, ["a"], {"a": 1}, "x" * 300, "a\0", "\ud800"]
IMPOSSIBLE = {
    "id": [None, "", "x" * 101, *NOT_TEXTS],
    "session": [None, "/", f"/clubs/riverside/sessions/{10**30}/", *NOT_TEXTS],
    "round": [0, 2, 8, 40_000, *NOT_NUMBERS],
    "board": [0, 3, 15, 40_000, *NOT_NUMBERS],
    "tricks": [14, *NOT_NUMBERS],
    "contract": [None, "8S", "4", "4SXXX", "4S+1", "NP", "A6040", "420", *NOT_TEXTS],
    "by": [None, "X", "NS", *NOT_TEXTS],
    "lead": ["D1", "ace", *NOT_TEXTS],
    "ns": ["north", *NOT_TEXTS],
    "ew": ["8 EW!", *NOT_TEXTS],
    "replaces": NOT_TEXTS,
}


@pytest.mark.parametrize("key", IMPOSSIBLE)
def test_an_impossible_entry_is_refused_with_its_cause(table, key):
    entry = table.entry()
    for value in IMPOSSIBLE[key]:
        response = table.send(json.dumps(entry | {key: value}))
        assert response.status_code == 400, value
        assert key in response.json()["error"], value
    assert not Entry.objects.exists()


def test_a_pass_out_may_name_a_seat(table):
    entry = table.entry(contract="PASS", by="N", tricks=0)
    assert answer(table.send(entry)) == (200, {"score": 0})


def test_a_pass_out_has_no_tricks(table):
    refusal = {"error": "A board that was passed out has no “tricks”."}
    assert answer(table.send(table.entry(contract="PASS"))) == (400, refusal)


def test_a_body_that_is_no_small_json_object_is_refused(table):
    padded = json.dumps(table.entry(padding="x" * 4_000))
    for body in ["", "[]", "null", "{", b"\xff\xfe{", "[" * 3_000, padded]:
        response = Client().generic("POST", table.address, body, "application/json")
        assert (response.status_code, "error" in response.json()) == (400, True), body
    assert Client().post(table.address, {"id": "a form"}).status_code == 400


def test_json_is_read_whatever_its_content_type(table):
    body = json.dumps(table.entry())
    response = Client().post(table.address, body, "application/x-www-form-urlencoded")
    assert response.status_code == 200


def test_a_table_cannot_pile_up_entries_for_the_director(live, table, monkeypatch):
    monkeypatch.setattr(results, "MOST_WAITING", 2)
    table.enter()
    guesses = [table.entry(tricks=tricks) for tricks in range(3)]
    assert [table.send(each).status_code for each in guesses] == [409, 409, 429]
    table.enter(1, 1)  # play goes on
    dismiss_entry(live, waiting_entries(live)[0].entry.pk)
    assert table.send(guesses[2]).status_code == 409


def test_a_table_cannot_pile_up_entries_that_agree_or_correct(table, monkeypatch):
    monkeypatch.setattr(results, "MOST_ENTRIES", 2)
    first, _ = table.enter(), table.enter()
    assert why(table.send(table.entry())) == (429, "limit")
    assert why(table.send(table.entry(tricks=9, replaces=first["id"]))) == (429, "limit")
    assert table.send(first).status_code == 200
    table.enter(1, 1)


def test_a_save_takes_as_many_queries_in_a_large_room_as_in_a_small_one(club):
    def queries(tables):
        session = start_mitchell(club, tables, 3, 2)
        go_live(session, None)
        table = Table(session, 1)
        first, second = table.enter(), table.entry(1, 1)
        counts = []
        for entry in (second, second, table.entry(tricks=9), first | {"id": "again"}):
            with CaptureQueriesContext(connection) as made:
                table.send(entry)
            counts.append(len(made))
        return counts

    assert queries(3) == queries(13)
