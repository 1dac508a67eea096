from playwright.sync_api import expect

from tests.views.test_handicaps import handicaps, night


def test_handicaps_are_typed_from_the_keyboard_alone(new_page, club, scorer):
    session = night(club, 10)
    page = new_page(scorer, at_club=False)
    page.goto(session.url("session-handicaps"))
    expect(page.locator(".handicaps input").first).to_be_focused()
    page.keyboard.type("2.5\n\n-3\n\n\n\n")
    expect(page.get_by_text("The handicaps are saved.")).to_be_visible()
    assert handicaps(session) == [2.5, 0, -3, 0]
