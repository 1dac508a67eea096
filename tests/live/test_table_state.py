"""In the `live` Mitchell, table 3 has pairs 3 and 10 and boards 5 and 6 in round one. Then
East-West move up a table and the boards move down."""

import datetime
import logging

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from scoring.actions.attendance import cancel_rounds, leave_early
from scoring.actions.live.cards import replace_codes
from scoring.actions.live.held import dismiss_entry
from scoring.actions.live.play import end_play, go_live
from scoring.actions.pairs import name_pairs, remove_pair
from scoring.actions.repairs import Reach, swap_direction
from scoring.actions.sections import NoMovement, add_section
from scoring.actions.sessions import delete_session
from scoring.actions.travellers import TypedLine, save_line
from scoring.actions.undo import undo
from scoring.bridge.night import Missed
from scoring.models import Entry, Play
from tests.cast import start_mitchell
from tests.desk import type_scores
from tests.live.devices import Device, refusal

WRONG = "/t/abcdefghj/state.json"


@pytest.fixture
def phone(live):
    return Device(live, 3)


def numbers(round_):
    return [board["number"] for board in round_["boards"]]


def test_the_state_has_the_current_round(live, phone):
    state = phone.state()
    assert state["session"] == live.get_absolute_url()
    assert [state[key] for key in ("section", "table", "round", "ns", "ew")] == [
        "A",
        3,
        1,
        "3",
        "10",
    ]
    assert [(b["number"], b["dealer"], b["vulnerable"], b["entered"]) for b in state["boards"]] == [
        (5, "N", "NS", False),
        (6, "E", "EW", False),
    ]


def test_the_state_has_the_whole_schedule(phone):
    rounds = phone.state()["rounds"]
    assert [each["ew"] for each in rounds] == ["10", "9", "8", "14", "13", "12", "11"]
    assert [numbers(each)[0] for each in rounds] == [5, 7, 9, 11, 13, 1, 3]


def test_each_pair_is_told_where_to_go(phone):
    rounds = phone.state()["rounds"]
    assert rounds[0]["next"] == {
        "ns": {"round": 2, "table": 3, "seat": "NS", "sits_out": False},
        "ew": {"round": 2, "table": 4, "seat": "EW", "sits_out": False},
    }
    assert rounds[-1]["next"] == {"ns": None, "ew": None}


def test_a_sit_out_is_told_so_and_where_to_go_after_it(live, phone):
    remove_pair(live.pairs.get(number=4), None)
    move = phone.state()["next"]["ew"]
    assert (move["sits_out"], move["then"]["round"], move["then"]["table"]) == (True, 3, 5)
    sit_out = Device(live, 4).state()["rounds"][1]
    assert (sit_out["sit_out"], sit_out["ns"], sit_out["ew"], sit_out["boards"]) == (
        True,
        None,
        "10",
        [],
    )


def test_averages_for_a_pair_who_leave_do_not_move_the_table_on(live, phone):
    leave_early(live.pairs.get(number=10), None, 2, Missed.PLUS)
    assert phone.state()["next"]["ew"] == {
        "round": 2,
        "table": None,
        "seat": None,
        "sits_out": True,
        "then": None,
    }
    assert Device(live, 6).join(1).state()["round"] == 1


def test_there_is_no_move_into_a_cancelled_round(live, phone):
    cancel_rounds(live.sections.get(), None, 2, void_results=False)
    state = phone.state()
    assert state["next"] == {"ns": None, "ew": None}
    assert (state["rounds"][1]["cancelled"], state["rounds"][1]["boards"]) == (True, [])


def test_a_line_that_the_scorer_turns_round_is_followed(live, phone):
    phone.state()
    row = live.rows.get(board__number=5, table=3)
    save_line(row.ns.section, row.board, None, TypedLine("10", "3", "", row.pk, row.version))
    assert [(each["ns"], each["ew"]) for each in phone.state()["boards"]] == [
        ("10", "3"),
        ("3", "10"),
    ]


def test_a_tables_own_result_does_not_read_its_schedule_again(phone):
    phone.poll()
    phone.enter(1, 5)
    with CaptureQueriesContext(connection) as queries:
        assert phone.state()["boards"][0]["entered"]
    assert not any("scoring_incident" in query["sql"] for query in queries)


def test_the_round_moves_on_once_it_is_all_entered(phone):
    key = phone.enter(1, 6)
    state = phone.state()
    assert (state["round"], [each["id"] for each in state["boards"]]) == (1, [None, key])
    phone.enter(1, 5)
    assert phone.state()["round"] == 2
    phone.play(2, 3, 4, 5, 6, 7)
    state = phone.state()
    assert (state["round"], state["boards"], len(state["rounds"])) == (None, [], 7)


def test_a_late_play_does_not_hold_the_table_up(phone):
    phone.enter(1, 5)
    assert phone.state()["boards"][0]["can_correct"]
    phone.enter(2, 7)
    state = phone.state()
    assert state["round"] == 2
    first = state["rounds"][0]["boards"]
    assert [(each["late"], each["can_correct"]) for each in first] == [
        (False, False),
        (True, False),
    ]


def test_the_state_is_the_same_whatever_the_result(live, phone):
    def without_ids(state):
        for board in (b for each in (state, *state["rounds"]) for b in each["boards"]):
            board["id"] = bool(board["id"])
        return state

    key = phone.enter(1, 5, "4S= N DA")
    before = without_ids(phone.state())
    phone.enter(1, 5, "7NTXX-3 E", replaces=key)
    assert live.rows.get(board__number=5, table=3).contract == "7NTxx"
    assert without_ids(phone.state()) == before


def test_a_name_is_withheld_as_soon_as_it_is_hidden(live, phone):
    name_pairs(live, None, {(live.pairs.get(number=3).pk, "first_player"): "Ada Birch"})
    assert phone.state()["names"] == {"ns": ["Ada Birch", ""], "ew": ["", ""]}
    player = live.club.players.get()
    player.hidden = True
    player.save()
    assert phone.state()["names"]["ns"] == ["Name withheld", ""]


@pytest.mark.parametrize("close", [end_play, delete_session])
def test_a_code_opens_nothing_while_no_session_is_live(live, phone, close):
    phone.state()
    close(live, None)
    state = phone.state()
    assert (state["session"], state["round"], state["rounds"]) == (None, None, [])
    assert refusal(phone.ask("join")) == (409, "not-live")


def test_the_same_card_serves_next_week(live, phone):
    phone.state()
    end_play(live, None)
    go_live(later := start_mitchell(live.club, 5, 5), None)
    assert phone.state()["session"] == later.get_absolute_url()
    assert refusal(phone.ask("call")) == (409, "not-live")


def test_an_unchanged_poll_is_one_query(phone, django_assert_num_queries):
    etag = phone.poll()["ETag"]
    with django_assert_num_queries(1):
        response = phone.poll(f"W/{etag}")
    assert response.status_code == 304
    assert response["X-Server-Time"].isdecimal()


def test_other_tables_do_not_change_a_poll(live, phone, django_assert_num_queries):
    etag, other = phone.poll()["ETag"], Device(live, 4)
    other.join().play(1)
    other.ask("call")
    name_pairs(live, None, {(live.pairs.get(number=4).pk, "first_player"): "Ada Birch"})
    with django_assert_num_queries(2):
        assert phone.poll(etag).status_code == 304


def test_building_the_state_takes_no_more_queries_in_a_larger_room(club):
    counts = []
    for tables in (5, 13):
        go_live(session := start_mitchell(club, tables, tables), None)
        phone = Device(session, 3)
        with CaptureQueriesContext(connection) as queries:
            phone.poll()
        counts.append(len(queries))
        end_play(session, None)
    assert counts[0] == counts[1]


def test_whatever_concerns_a_table_changes_its_poll(live, phone, subtests):
    def start_the_clock():
        Play.objects.update(clock_round=1, seconds_left=900)
        Play.move_on(live.pk)

    def ask_for_leads():
        live.club.asks_for_lead = True
        live.club.save()

    def line():
        return live.rows.get(board__number=6, table=3)

    last_seat = live.pairs.get(number=11).pk, "second_player"
    changes = {
        "a join": phone.join,
        "a result": lambda: phone.enter(1, 5),
        "a clash": lambda: phone.enter(1, 5, "3NT= N"),
        "its dismissal": lambda: dismiss_entry(live, Entry.objects.get(state="clashed").pk),
        "a typed line": lambda: type_scores(live, 7, [110] * 7),
        "an undo": lambda: undo(live, None, live.changes.first().revision),
        "a later opponent's name": lambda: name_pairs(live, None, {last_seat: "Ada Birch"}),
        "a swap": lambda: swap_direction(line(), None, Reach.BOARD),
        "a call": lambda: phone.ask("call"),
        "its reason": lambda: phone.ask("call", reason="average"),
        "its withdrawal": lambda: phone.ask("call", cancel=True),
        "the clock": start_the_clock,
        "a setting": ask_for_leads,
        "a second section": lambda: add_section(live, None, NoMovement(boards=2)),
    }
    for name, change in changes.items():
        etag = phone.poll()["ETag"]
        change()
        with subtests.test(name):
            assert phone.poll(etag).status_code == 200
    assert (phone.state()["ns"], phone.state()["ew"]) == ("A3", "A10")


def test_a_poll_notes_a_joined_phone_now_and_then(live, phone, django_assert_num_queries):
    table = live.live_tables.filter(number=3)
    phone.poll()
    assert table.get().heard_at is None
    phone.join()
    table.update(heard_at=(earlier := timezone.now() - datetime.timedelta(minutes=1)))
    phone.poll()
    assert table.get().heard_at > earlier
    table.update(heard_at=timezone.now() + datetime.timedelta(hours=1))
    with django_assert_num_queries(1):
        phone.poll()


@pytest.mark.django_db(transaction=True)
def test_a_poll_does_not_wait_for_a_save(live, phone):
    def sqlite_settings():
        names = ("synchronous", "busy_timeout") if connection.vendor == "sqlite" else ()
        return [connection.cursor().execute(f"PRAGMA {name}").fetchone() for name in names]

    phone.join()
    live.live_tables.update(heard_at=None)
    saver, usual = connection.copy(), sqlite_settings()
    try:
        with saver.cursor() as cursor:
            cursor.execute("BEGIN")
            cursor.execute("UPDATE scoring_livetable SET heard_at = NULL")
            assert phone.poll().status_code == 200
            cursor.execute("ROLLBACK")
    finally:
        saver.close()
    assert live.live_tables.get(number=3).heard_at is None
    phone.poll()
    assert live.live_tables.get(number=3).heard_at
    assert sqlite_settings() == usual


def test_a_typed_code_forgives_case_spaces_and_hyphens(client, phone):
    code = phone.table.card.code
    typed = f" {code[:3].upper()} {code[3:6]}-{code[6:]}"
    assert client.get("/t/", {"code": typed}).url == phone.address
    assert client.get(f"/t/{typed}/state.json").json()["table"] == 3


def test_a_mistyped_code_stays_in_its_box(client, db):
    response = client.get("/t/", {"code": "<abc def"})
    assert response.status_code == 404
    assert 'value="&lt;abc def"' in response.text
    assert "No table has that code" in response.text


def test_wrong_codes_are_throttled_but_never_a_right_one(client, phone):
    assert [client.get(WRONG).status_code for _ in range(21)] == [404] * 20 + [429]
    assert client.get("/t/", {"code": "abcdefghj"}).status_code == 429
    assert client.post("/t/abcdefghj/call/").status_code == 429
    assert phone.poll().status_code == 200
    assert phone.ask("call").status_code == 200
    assert Client(REMOTE_ADDR="192.0.2.7").get(WRONG).status_code == 404


def test_a_replaced_code_says_so_and_is_no_guess(live, phone):
    phone.join().poll()
    replace_codes(live.club, live.club.table_cards.filter(number=3))
    assert {refusal(phone.poll()) for _ in range(22)} == {(404, "replaced")}
    assert refusal(phone.ask("board", board=5)) == (404, "replaced")
    assert phone.go_to(3).state()["table"] == 3


def test_no_answer_sets_a_cookie_or_passes_its_address_on(client, phone):
    for response in (phone.poll(), phone.ask("join"), client.get(WRONG)):
        assert not response.cookies
        assert response["Referrer-Policy"] == "no-referrer"


def test_a_log_does_not_give_a_code():
    record = logging.makeLogRecord({"msg": "%s: %s", "args": ("Error", "/t/abcdefghj/join/")})
    handler = next(each for each in logging.getLogger().handlers if each.name == "console")
    assert handler.filter(record)
    assert record.getMessage() == "Error: /t/…/join/"
