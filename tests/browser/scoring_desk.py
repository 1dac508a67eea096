"""The scorer's hands and eyes on the entry page."""

from playwright.sync_api import expect

from scoring.models import TravellerRow

expect.set_options(timeout=20_000)


def keys(page, typed):
    """Presses one key for each character. ⏎ is Enter."""
    page.keyboard.type(typed.replace("⏎", "\n"))


def open_board(page, session, number=1):
    page.goto(session.url("enter", number))
    expect(page.locator("#lines input:focus")).to_be_visible()
    return page


def line(page, place):
    return page.locator("#lines .line").nth(place - 1)


def all_saved(page):
    expect(page.locator("#saving")).to_have_text("✓ All saved")


def scores(session, number=1):
    rows = TravellerRow.objects.filter(session=session, board__number=number)
    return list(rows.order_by("ns__number").values_list("score", flat=True))
