"""What a phone shows of the ranking and the club's page without scrolling."""

from dataclasses import replace
from random import Random

import pytest
from playwright.sync_api import expect

from scoring.actions.importing import import_session
from scoring.bridge.movements.mitchell import mitchell
from scoring.bridge.rules import Rules, Scheme
from scoring.demo.made_up_sessions import made_up_session
from scoring.demo.people import made_up_partnerships
from tests.cast import TUESDAY

PHONE = {"width": 390, "height": 664}


def night(club, winners):
    people = made_up_partnerships(18, Random(0))
    facts = made_up_session({"A": mitchell(9, 9, 2)}, Random(1), people)
    rules = Rules(winners=winners, masterpoints=Scheme.EBU)
    facts = replace(facts, title="Tuesday Pairs", date=TUESDAY, rules=rules)
    return import_session(club, None, facts, publish=True)


@pytest.mark.parametrize("winners", [1, 2])
def test_a_phone_shows_seven_pairs_and_the_members_own_result(new_page, club, winners):
    session = night(club, winners)
    page = new_page(viewport=PHONE)
    page.goto(session.get_absolute_url())
    expect(page.get_by_role("link", name="Masterpoints")).to_be_visible()
    expect(page.locator(".ranking tbody tr").nth(6)).to_be_in_viewport(ratio=1)

    ninth = session.standings.order_by("position")[8].pair
    key = f"clubscore.me.{club.get_absolute_url()}"
    page.evaluate(f"localStorage.setItem('{key}', {ninth.second_player_id})")
    page.reload()
    expect(page.locator(".me")).to_contain_text(f"{ninth.second_player.name}You")
    expect(page.locator(".me .figure")).to_be_in_viewport(ratio=1)

    box = page.locator(".me .figure").bounding_box()
    page.mouse.click(box["x"] + 5, box["y"] + 5)
    page.wait_for_url(f"**{session.url('scorecard', ninth.label)}")

    page.goto(club.get_absolute_url())
    expect(page.locator("#my-result .figure")).to_be_in_viewport(ratio=1)
