"""Entering boards on a phone. Table 1 of the Mitchell plays boards 1 and 2, and then 3 and 4."""

import re

import pytest
from playwright.sync_api import expect

from scoring.actions.hand_records import attach_deals
from scoring.actions.pairs import name_pairs
from scoring.actions.repairs import Reach, swap_direction
from scoring.bridge.deal import Deal
from scoring.models import Call, Club, Player
from tests.browser.table_phone import TablePhone, address, saved
from tests.live.devices import Device

SCROLLS = """() => [document.documentElement, document.querySelector(".body")].some(
  (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth)"""
BOXES = "keys => keys.map((key) => key.getBoundingClientRect().toJSON())"
# North has the spades, East the hearts, South the diamonds and West the clubs.
ONE_SUIT_EACH = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"


@pytest.fixture
def phone(new_page, live):
    phone = TablePhone(new_page, address(live, 1))
    phone.start()
    return phone


def test_a_board_takes_six_taps_from_one_keypad_to_the_next(phone, live):
    Device(live, 7).enter(2, 1, "4S= N")
    Device(live, 6).enter(3, 1, "3NT-1 S")
    phone.taps = 0
    phone.tap("Level 4", "Spades", "North", "11 tricks")
    phone.shows("4♠\ufe0e by North, made 11. North-South 450.")
    assert saved(live, 1) == {}
    phone.tap("Confirm")
    phone.shows("North-South100%East-West0%")
    phone.shows("3NT−1 by S")
    phone.go_on()

    phone.shows("Board 2Dealer EastN-S vulnerable")
    assert phone.taps == 6
    phone.tap("Passed out", "Confirm")
    phone.wait_until_sent()
    assert saved(live, 1) == {1: 450, 2: 0}


def test_the_keys_fit_a_small_phone_and_no_poll_moves_or_clears_them(new_page, live):
    Club.objects.update(asks_for_lead=True)
    phone = TablePhone(new_page, address(live, 1))
    phone.start()
    phone.tap("Level 3", "No trumps", "Doubled")
    keys = phone.main.get_by_role("button")
    before = keys.evaluate_all(BOXES)
    assert min(min(box["width"], box["height"]) for box in before) >= 42

    long = "Bartholomew Featherstonehaugh-Cholmondeley"
    name_pairs(live, None, {(live.pairs.get(number=1).pk, "first_player"): long})
    Device(live, 1).enter(1, 1)
    phone.polled()
    phone.shows(long)
    phone.shows("Board 1 is already in")
    assert keys.evaluate_all(BOXES) == before
    assert not phone.page.evaluate(SCROLLS)
    expect(phone.page.locator("[aria-pressed=true]")).to_have_text(["3", "NT", "X"])


def test_enlarged_text_hides_neither_the_vulnerability_nor_what_is_confirmed(new_page, live):
    phone = TablePhone(new_page, address(live, 1), viewport={"width": 213, "height": 379})  # 150%
    phone.start()
    markings = phone.main.get_by_text("Nobody vulnerable").bounding_box()
    assert markings["x"] + markings["width"] <= 213
    phone.key_in("7NTXX", "S", 13)
    words = phone.page.locator("#read-back").bounding_box()
    assert words["y"] + words["height"] <= phone.key("Change").bounding_box()["y"]


def test_a_contract_keyed_in_before_the_play_survives_a_reload_and_a_correction(phone, live):
    phone.enter(1, "4S", "N", 10)
    phone.go_on()
    phone.tap("Level 2", "Hearts", "Redoubled", "West")
    phone.correct(1, "4SX", "N", 9)
    phone.wait_until_sent()
    phone.reload()
    phone.tap("8 tricks")
    phone.shows("2♥\ufe0e redoubled by West, made 8. East-West 640.")
    assert saved(live, 1) == {1: -100}


def test_the_second_half_of_a_double_tap_confirms_nothing(new_page, live):
    phone = TablePhone(new_page, address(live, 1), shielded=True)
    phone.start()
    phone.tap("Level 4", "Spades", "North")
    # Holds the moment after the tap for as long as the test needs.
    phone.page.evaluate("""() => new MutationObserver(() => document.getAnimations().forEach(
      (each) => each.pause())).observe(document.body, { childList: true })""")
    phone.tap("10 tricks")
    box = phone.key("Confirm").bounding_box()
    phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    assert phone.screen == "read-back"

    phone.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    phone.wait_for("result")


def test_a_lead_that_the_leader_does_not_hold_is_questioned(new_page, live):
    Club.objects.update(asks_for_lead=True)
    attach_deals(live, None, [Deal.parse(1, ONE_SUIT_EACH)])
    phone = TablePhone(new_page)
    phone.stop_time()  # or a slow answer would be given up on
    phone.scan(address(live, 1))
    phone.start()
    phone.key_in("4S", "N", 10, lead="CT")
    phone.shows("East does not hold the ♣\ufe0e10")
    phone.tap("Change the declarer", "South", "Done", "Confirm")
    phone.wait_until_sent()
    row = live.rows.get(table=1, board__number=1)
    assert (row.declarer, row.lead) == ("S", "CT")


def test_players_find_their_names_in_round_one(new_page, live):
    Player.objects.create(club=live.club, name="Ada Birch", club_number="41")
    phone = TablePhone(new_page, address(live, 1))
    phone.start(names=True)
    phone.tap(re.compile("^North "))
    expect(phone.page.get_by_role("textbox")).to_be_focused()
    phone.tap("Back")
    phone.find_name("North", "bir", "Ada Birch")
    phone.find_name("West", "Tom O’Dell")
    phone.tap("Leave names for later")
    phone.shows("N-S Ada BirchE-W Tom O’Dell")
    assert live.pairs.get(number=8).second_player.name == "Tom O’Dell"


def test_a_late_play_holds_nobody_up_and_a_past_round_is_the_directors(phone, live):
    phone.enter(2, "1NT", "E", 7)
    phone.leave_for_late_play()
    phone.shows("Go to table 2, East-West")
    phone.start(2)
    phone.enter(4, "2C", "S", 8)
    phone.enter(1, "7NT", "N", 12)
    phone.correct(1, "7NT", "N", 13)
    phone.wait_until_sent()
    assert saved(live, 1) == {1: 1520, 2: -90, 4: 90}

    phone.go_on()
    phone.shows("Board 3")
    phone.tap("Boards", "Look back at round 1", re.compile("^Board 2"))
    expect(phone.key("Correct it")).to_have_count(0)
    phone.tap("Call the director")
    phone.wait_for("call-called")
    assert list(Call.objects.values_list("reason", "round", "board")) == [("correction", 1, 2)]


def test_a_clash_shows_both_results_and_the_table_can_settle_it(phone, live):
    phone.key_in("4S", "N", 9)
    Device(live, 1).enter(1, 1, "4S= N")
    phone.tap("Confirm")
    phone.shows("Already saved4♠\ufe0e by North, made 10. North-South 420.")
    phone.shows("Entered on this phone4♠\ufe0e by North, down 1. East-West 50.")
    assert saved(live, 1) == {1: 420}

    phone.tap("Ours is right", "Done", "Confirm")
    phone.shows("✓ Saved")
    assert saved(live, 1) == {1: -50}


def test_the_keypad_follows_a_swapped_table(phone, live):
    swap_direction(live.rows.get(table=1, board__number=1), None, Reach.TABLE)
    phone.polled()
    phone.shows("N-S Pair 8E-W Pair 1")
    phone.enter(1, "4S", "N", 10)
    phone.shows("✓ Saved")


def test_a_call_is_made_with_one_key_and_says_so_only_if_it_arrived(phone):
    phone.tap("Level 4")
    phone.cut_network()
    phone.tap("Director")
    phone.wait_for("call-failed")
    phone.restore_network()
    phone.tap("Try again", "We can’t play this board")
    phone.shows("for an average")
    assert list(Call.objects.values_list("reason", "board", "answered_at")) == [
        ("average", 1, None)
    ]

    phone.tap("Cancel the call")
    phone.wait_for("keypad")
    expect(phone.key("Level 4")).to_have_attribute("aria-pressed", "true")
    assert not Call.objects.filter(answered_at=None).exists()


def test_a_correction_can_be_given_up(phone, live):
    phone.enter(1, "4S", "N", 10)
    phone.wait_until_sent()
    phone.tap("Correct it", "Level 5", "Cancel")
    phone.shows("Board 2")
    assert saved(live, 1) == {1: 420}
