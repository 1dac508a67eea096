"""What it costs to get from the club's page to the first traveller."""

from collections import Counter

import pytest
from django.utils import timezone
from playwright.sync_api import expect

COUNTING = """
for (const kind of ["pointerdown", "keydown"]) {
  const count = () => { sessionStorage.hands = `${sessionStorage.hands ?? ""} ${kind}`; };
  addEventListener(kind, count, true);
}
"""
PHONE = {"width": 390, "height": 664}


@pytest.fixture
def regular(club):
    return club.regular_sessions.create(
        name="Club Pairs", weekday=timezone.localdate().isoweekday()
    )


def test_four_keys_and_a_click_reach_the_first_traveller(new_page, club, scorer, regular):
    page = new_page(scorer, at_club=False)
    page.add_init_script(COUNTING)
    page.goto(club.get_absolute_url())
    expect(page.get_by_label("How many pairs have come?")).to_be_focused()
    page.keyboard.type("13\n")
    expect(page.get_by_role("button", name="Start the session")).to_be_focused()
    page.keyboard.press("Enter")
    page.wait_for_url("**/briefing/")
    page.get_by_role("link", name="Enter scores").first.click()
    expect(page.locator("#lines .text").first).to_be_focused()

    assert Counter(page.evaluate("sessionStorage.hands").split()) == {
        "keydown": 4,
        "pointerdown": 1,
    }
    assert regular.sessions.get().pairs.count() == 13


def test_a_phone_with_no_javascript_picks_another_movement(new_page, club, scorer, regular):
    page = new_page(scorer, viewport=PHONE, java_script_enabled=False)
    expect(page.get_by_role("button", name="Set up")).to_be_in_viewport(ratio=1)
    page.get_by_label("How many pairs have come?").fill("14")
    page.get_by_role("button", name="Set up").click()
    start = page.get_by_role("button", name="Start the session")
    expect(start).to_be_in_viewport(ratio=1)
    expect(page.locator(".movement-choice:visible")).to_have_count(1)

    page.get_by_text("Other movements").click()
    other = page.locator("[name=offer]").last
    other.check()
    kind, _, rounds, *_ = other.input_value().split("/")
    start.click()
    page.wait_for_url("**/briefing/")
    setup = regular.sessions.get().setup
    assert (setup["movement"], setup["rounds"]) == (kind, int(rounds))


def test_a_phones_desk_shows_the_next_step_without_scrolling(new_page, scorer, mitchell):
    page = new_page(scorer, at_club=False, viewport=PHONE)
    page.goto(mitchell.url("desk"))
    expect(page.locator("main .primary")).to_have_text(["Brief the room"])
    expect(page.locator("main .primary")).to_be_in_viewport(ratio=1)
    page.get_by_text("With a pair").click()
    expect(page.get_by_role("link", name="A pair went home early")).to_be_visible()
