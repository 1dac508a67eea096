"""The scorer's hands and eyes on the entry page."""

import re

from playwright.sync_api import expect

from scoring.models import TravellerRow

expect.set_options(timeout=20_000)

NAMED_KEYS = {
    "⏎": "Enter",
    "⎋": "Escape",
    "⌫": "Backspace",
    "⇥": "Tab",
    "↑": "ArrowUp",
    "↓": "ArrowDown",
    "⇞": "PageUp",
    "⇟": "PageDown",
}


def keys(page, typed):
    """Presses one key for each character."""
    for run in re.split(f"([{''.join(NAMED_KEYS)}])", typed):
        if run in NAMED_KEYS:
            page.keyboard.press(NAMED_KEYS[run])
        elif run:
            page.keyboard.type(run)


def refresh(page):
    """Has the page fetch other scorers' work, as it does every few seconds."""
    with page.expect_response("**/boards.json*") as fetched:
        page.evaluate("dispatchEvent(new Event('online'))")
    fetched.value.finished()
    page.evaluate("new Promise((done) => setTimeout(done, 30))")


def count_sounds(page):
    """Returns a function that says how many times the page has sounded since."""
    page.evaluate("""() => {
        const { start } = OscillatorNode.prototype;
        window.sounds = 0;
        OscillatorNode.prototype.start = function () {
            window.sounds += 1;
            start.call(this);
        };
    }""")
    return lambda: page.evaluate("sounds")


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
