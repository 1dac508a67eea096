import re

from playwright.sync_api import expect

from scoring.actions.sessions import start_session
from scoring.bridge.movements.catalogue import Spec, build, with_half_table
from scoring.bridge.rules import Rules
from tests.cast import TUESDAY


def test_choosing_a_movement_without_javascript(new_page, club, scorer):
    page = new_page(scorer, java_script_enabled=False)
    page.goto(f"/clubs/{club.slug}/sessions/new/")
    page.fill("[name=title]", "Spring Cup")
    page.fill("[name=date]", "2025-03-10")
    page.fill("[name=pairs]", "7")
    page.fill("[name=about_boards]", "21")
    page.press("[name=pairs]", "Enter")
    page.get_by_role("button", name="Howell, 7 rounds of 3 boards").click()

    expect(page.locator("[name=movement][value=howell]")).to_be_checked()
    for name in ("numbering", "winners", "arrow_switch", "boards"):
        expect(page.locator(f"#field_{name}")).to_be_hidden()
    page.press("[name=title]", "Enter")
    page.wait_for_url("**/briefing/")

    session = club.sessions.get()
    assert str(session) == "Spring Cup, 10 March 2025"
    assert (session.pairs.count(), session.boards.count(), session.rules.winners) == (7, 21, 1)


def test_the_briefing_fits_a_narrow_phone_and_one_sheet(new_page, club, scorer):
    layout = with_half_table(build(Spec("web", 15)))
    session = start_session(club, None, title="Pairs", date=TUESDAY, rules=Rules(), layout=layout)
    page = new_page(scorer, at_club=False, viewport={"width": 320, "height": 664})
    page.goto(session.url("briefing"))
    expect(page.get_by_role("button", name="Print")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    sheet = page.pdf(format="A4", margin=dict.fromkeys(("top", "right", "bottom", "left"), "1cm"))
    assert len(re.findall(rb"/Type /Page\b", sheet)) == 1
