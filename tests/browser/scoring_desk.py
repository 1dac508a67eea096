"""The scorer's hands and eyes on the entry page."""

import re

from django.templatetags.static import static
from playwright.sync_api import expect

from scoring.actions.travellers import TypedLine, save_line
from scoring.models import TravellerRow

expect.set_options(timeout=20_000)

# A request that was already on its way may still fail, and then a second try is needed.
REFRESH = """async (address) => {
    const { link, refresh } = await import(address);
    await refresh();
    if (link.fault) await refresh();
    return link.fault;
}"""
# A slow server, until the page calls release().
HOLD_ANSWERS = """() => {
    const [ask, released] = [fetch, new Promise((done) => (window.release = done))];
    window.fetch = (...request) => released.then(() => ask(...request));
}"""
NAMED_KEYS = {
    "⏎": "Enter",
    "⎋": "Escape",
    "⌫": "Backspace",
    "⇥": "Tab",
    "←": "ArrowLeft",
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
    """Has the page send what is waiting and take other scorers' work, as it does when idle."""
    fault = page.evaluate(REFRESH, static("js/entry/sender.js"))
    assert not fault


def other_saves(session, number, ns, text, ew=None):
    board = session.boards.get(number=number)
    ew = ew or board.rows.get(ns__number=ns).ew.number
    save_line(session.sections.get(), board, None, TypedLine(str(ns), str(ew), text))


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
