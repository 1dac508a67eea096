"""What a device may see. Table 3 plays boards 5 and 6, then 7 and 8, then 9 and 10."""

import datetime
from dataclasses import replace

import pytest
from django.db.models import F

from scoring.actions.hand_records import attach_deals
from scoring.actions.live.cards import replace_codes
from scoring.actions.rulings import foul_board
from scoring.bridge.deal import Deal
from scoring.bridge.rules import Method
from scoring.models import Call, Entry, Joining
from scoring.queries.live.odd_looks import odd_looks
from tests.live.devices import Device, refusal

NOT_JOINED, WRONG_ROUND = (403, "not-joined"), (409, "wrong-round")
# North holds the spades, East the hearts, South the diamonds and West the clubs.
SUITS = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"


@pytest.fixture
def phone(live):
    return Device(live, 3).join()


@pytest.fixture
def elsewhere(live):
    """Board 5, North-South vulnerable, at three other tables: 650, 650 and -100."""
    for table, round_, text in ((2, 2, "4S+1 N"), (1, 3, "4S+1 N"), (7, 4, "4S-1 S")):
        Device(live, table).enter(round_, 5, text)


@pytest.fixture
def dealt(live):
    attach_deals(live, None, [Deal.parse(5, SUITS)])


def test_joining_is_shown_once_and_makes_no_change(live, phone):
    changes = live.changes.count()
    assert phone.ask("join").json() == {"round": 1, "devices": 1}
    Device(live, 3).join()
    assert phone.state()["devices"] == 2
    assert live.changes.count() == changes
    assert not Joining.objects.filter(device__contains=phone.secret)


def test_a_table_sees_a_board_that_it_has_entered(phone, elsewhere):
    key = phone.enter(1, 5, "4S= N DA")
    assert phone.ask("board", board=5).json() == {
        "board": 5,
        "id": key,
        "ruled": False,
        "result": {"contract": "4S", "by": "N", "tricks": 10, "lead": "DA", "score": 620},
        "percent": {"ns": 33.33, "ew": 66.67},  # it beats one of three
        "imps": None,
        "compared": 4,
        "others": [
            {"contract": "4S", "by": "N", "tricks": 11, "lead": None, "score": 650, "times": 2},
            {"contract": "4S", "by": "S", "tricks": 9, "lead": None, "score": -100, "times": 1},
        ],
        "clashes": [],
    }


def test_the_first_result_has_no_percentage(phone):
    phone.enter(1, 5, "P")
    shown = phone.ask("board", board=5).json()
    assert (shown["result"]["contract"], shown["percent"], shown["others"]) == ("PASS", None, [])


def test_a_session_at_imps_shows_imps(live, phone):
    live.refresh_from_db()
    live.stored_rules = replace(live.rules, method=Method.CROSS_IMPS).as_dict()
    live.save()
    Device(live, 2).enter(2, 5, "4S-1 N")
    phone.enter(1, 5, "4S= N")
    shown = phone.ask("board", board=5).json()
    assert (shown["percent"], shown["imps"]) == (None, {"ns": 12, "ew": -12})  # 720 points


def test_a_club_can_keep_other_results_back(live, phone, elsewhere):
    live.club.shows_other_results = False
    live.club.save()
    phone.enter(1, 5)
    response = phone.ask("board", board=5)
    assert response.json()["others"] is None
    assert "650" not in response.text.replace(response.json()["id"], "")


def test_nothing_is_seen_of_a_board_still_to_play(phone, elsewhere):
    assert refusal(phone.ask("board", board=5)) == (409, "not-entered")
    assert phone.ask("board", board=7).status_code == 400


@pytest.mark.parametrize("text", ["A5050", "NP"])
def test_a_board_that_was_not_played_shows_nothing(phone, elsewhere, text):
    phone.enter(1, 5, text)
    shown = phone.ask("board", board=5).json()
    assert [shown[key] for key in ("result", "percent", "others")] == [None] * 3


def test_a_code_alone_shows_nothing(live, phone):
    phone.enter(1, 5)
    assert refusal(Device(live, 3).ask("board", board=5)) == NOT_JOINED
    assert refusal(Device(live, 4).join().go_to(3).ask("board", board=5)) == NOT_JOINED


def test_the_pair_who_arrive_cannot_join_the_round_just_finished(live, phone):
    phone.play(1)
    assert refusal(Device(live, 3).ask("join", round=1)) == WRONG_ROUND
    assert phone.ask("board", board=6).status_code == 200


def test_a_tablet_forgets_a_round_once_it_starts_the_next(phone):
    phone.play(1)
    phone.join(2)
    assert refusal(phone.ask("board", round=1, board=6)) == NOT_JOINED
    assert refusal(phone.ask("join", round=1)) == WRONG_ROUND


def test_a_joining_ends_when_the_table_goes_on(phone):
    phone.play(1)
    phone.enter(2, 7)
    assert refusal(phone.ask("board", round=1, board=5)) == NOT_JOINED
    assert refusal(phone.ask("board", round=2, board=7)) == NOT_JOINED


def test_only_a_round_in_reach_can_be_joined(phone):
    assert refusal(phone.ask("join", round=2)) == WRONG_ROUND
    phone.enter(1, 5)
    assert refusal(phone.ask("join", round=3)) == WRONG_ROUND
    assert phone.ask("join", round=2).status_code == 200
    phone.play(2, 3, 4, 5, 6, 7)
    assert refusal(phone.ask("join", round=8)) == WRONG_ROUND


@pytest.mark.parametrize("has_a_later_result", [False, True])
def test_a_late_play_opens_only_its_own_board(live, phone, has_a_later_result):
    phone.enter(1, 5)
    phone.join(2)
    if has_a_later_result:
        phone.enter(2, 7)
    late = Device(live, 3).join(1)
    assert refusal(late.ask("board", board=5)) == (409, "withheld")
    late.enter(1, 6)
    assert late.ask("board", board=6).json()["result"]["score"] == 420


def test_a_phone_that_was_offline_joins_the_round_that_the_table_has_reached(live):
    phone = Device(live, 3)
    phone.play(1, 2)
    phone.enter(3, 9)
    assert phone.join(3).ask("board", board=9).status_code == 200
    assert odd_looks(live) == []


def test_both_results_of_a_clash_are_shown(live, phone):
    phone.enter(1, 5, "4S= N")
    key = Device(live, 3).enter(1, 5, "4S-1 N")
    assert phone.state()["boards"][0]["clash"]
    shown = phone.ask("board", board=5).json()
    assert shown["result"]["score"] == 620
    assert [(each["id"], each["score"]) for each in shown["clashes"]] == [(key, -100)]


def test_a_table_takes_eight_devices_until_its_code_is_replaced(live, phone):
    for _ in range(7):
        Device(live, 3).join()
    assert refusal(Device(live, 3).ask("join")) == (429, "limit")
    assert phone.ask("join").status_code == 200
    replace_codes(live.club, live.club.table_cards.filter(number=3))
    assert Device(live, 3).ask("join").status_code == 200


def test_the_director_is_told_of_a_phone_at_two_tables(live, phone):
    phone.enter(1, 5)
    Device(live, 4).join().go_to(3).join()
    assert [(each.table.number, each.words) for each in odd_looks(live)] == [
        (3, "A phone joined that had been at table 4 in the same round."),
        (3, "Another phone joined late, and could see board 5."),
    ]


def test_the_director_is_told_of_a_result_that_may_have_been_a_dummy(live, phone):
    key = phone.enter(1, 5, "P", replaces=phone.enter(1, 5, "1C= N"))
    assert odd_looks(live) == []
    Entry.objects.update(received_at=F("received_at") - datetime.timedelta(minutes=7))
    phone.enter(1, 5, "4S= N", replaces=key)
    (look,) = odd_looks(live)
    assert look.words.startswith("Board 5 was changed")


def lead(device, by, card, board=5):
    answer = device.ask("lead", board=board, by=by, lead=card).json()
    assert set(answer) == {"holds", "checks_left"}
    return answer["holds"], answer["checks_left"]


def test_a_lead_is_checked_twice_a_board_whoever_asks(live, phone, dealt):
    assert lead(phone, "N", "CA") == (False, 1)
    assert lead(phone, "N", "CA") == (False, 1)
    assert lead(phone, "S", "CA") == (True, 0)
    assert lead(Device(live, 3).join(), "N", "HA") == (None, 0)
    assert lead(phone, "S", "CA") == (True, 0)


def test_a_lead_is_checked_only_for_a_joined_table_with_that_board(live, dealt):
    asked = {"board": 5, "by": "N", "lead": "HA"}
    assert refusal(Device(live, 3).ask("lead", **asked)) == NOT_JOINED
    assert Device(live, 2).join().ask("lead", **asked).status_code == 400


def test_a_lead_is_not_checked_with_no_deal_or_a_fouled_one(live, phone, dealt):
    assert lead(phone, "N", "HA", board=6) == (None, 0)
    Device(live, 2).enter(2, 5)
    row = live.rows.get(board__number=5, table=2)
    foul_board(row.board, None, [row.pk], "Two hands were swapped")
    assert lead(phone, "N", "HA") == (None, 0)


def test_a_table_has_one_open_call(live, phone):
    assert phone.ask("call").json() == phone.ask("call").json()
    phone.ask("call", reason="average", board=6)
    assert Call.objects.count() == 1
    assert phone.state()["call"] == {"reason": "average", "round": 1, "board": 6}
    phone.ask("call", cancel=True)
    assert phone.state()["call"] is None


def test_calls_are_limited(live, phone):
    for _ in range(10):
        assert phone.ask("call").status_code == 200
        phone.ask("call", cancel=True)
    assert refusal(phone.ask("call")) == (429, "limit")
    Call.objects.update(made_at=F("made_at") - datetime.timedelta(minutes=10))
    assert phone.ask("call").status_code == 200


def test_bad_input_names_its_cause(phone, subtests):
    for path, sent, cause in [
        ("join", {"device": "short"}, "“device” must be 16 to 100"),
        ("join", {"device": "\ud800" * 20}, "cannot be printed"),
        ("join", {"round": True}, "“round” must be a whole number"),
        ("join", {"round": 10**30}, "“round” must be a whole number"),
        ("join", {"session": None}, "“session” is missing"),
        ("join", {"padding": "x" * 4_000}, "4,000 bytes"),
        ("board", {"board": "5"}, "“board” must be a whole number"),
        ("lead", {"board": 5, "by": "X", "lead": "DA"}, "is not a seat"),
        ("lead", {"board": 5, "by": "N", "lead": "D1"}, "is not a card"),
        ("call", {"reason": "tea"}, "“reason” must be one of"),
        ("names/find", {"q": "a\x00"}, "cannot be printed"),
        ("names/find", {"q": "a."}, "at least 2 letters"),
        ("names", {"pair": "3", "seat": 2, "name": "Jo Lee"}, "“seat” must be"),
        ("names", {"pair": "3", "seat": 0}, "either “player” or “name”"),
        ("names", {"pair": "3", "seat": 0, "name": "x" * 61}, "60 letters at most"),
        ("names", {"pair": "3", "seat": 0, "name": "Guest"}, "is not a name"),
        ("names", {"pair": "3", "seat": 0, "name": "Jo Lee & Al Ray"}, "is not one name"),
    ]:
        with subtests.test(cause):
            response = phone.ask(path, **sent)
            assert response.status_code == 400
            assert cause in response.json()["error"]


@pytest.mark.parametrize("body", [b"[]", b"{", b"\xff", b"[" * 3_000], ids=range(4))
def test_a_body_must_be_a_json_object(phone, body):
    response = phone.client.post(f"{phone.address}join/", body, "application/json")
    assert "must be a JSON object" in response.json()["error"]
