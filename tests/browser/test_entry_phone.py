import pytest
from playwright.sync_api import expect

from tests.browser.scoring_desk import all_saved, keys, line, open_board, scores
from tests.cast import start_mitchell

WIDTH, HEIGHT = 390, 664
ABOVE_THE_KEYBOARD = 320

# A keyboard covers the page and leaves its layout alone. Only the visual viewport tells of it.
RAISE_KEYBOARD = """(height) => {
    Object.defineProperty(visualViewport, "height", { value: height });
    visualViewport.dispatchEvent(new Event("resize"));
}"""
IS_UNCOVERED = """(selector) => {
    const { top, bottom } = document.querySelector(selector).getBoundingClientRect();
    const heading = document.querySelector(".sheet-head").getBoundingClientRect();
    return heading.top > -1 && top > heading.bottom - 1 && bottom <= visualViewport.height;
}"""


@pytest.fixture
def phone(new_page, scorer):
    viewport = {"width": WIDTH, "height": HEIGHT}
    return new_page(scorer, at_club=False, viewport=viewport, is_mobile=True, has_touch=True)


def test_the_first_line_is_in_the_top_half_and_fits_a_finger(phone, mitchell):
    open_board(phone, mitchell)
    keys(phone, "3NN+2 DA⏎")
    all_saved(phone)
    first = line(phone, 1).bounding_box()
    assert phone.evaluate("scrollY") + first["y"] + first["height"] <= HEIGHT / 2
    assert line(phone, 1).locator(".text").bounding_box()["height"] >= 44
    assert phone.evaluate("document.documentElement.scrollWidth") == WIDTH


def test_the_board_the_line_and_its_question_stay_above_the_keyboard(phone, club):
    session = start_mitchell(club, tables=11, rounds=10)
    open_board(phone, session)
    phone.evaluate(RAISE_KEYBOARD, ABOVE_THE_KEYBOARD)
    for typed in ["420⏎"] + ["⏎"] * 7:
        keys(phone, typed)
        phone.wait_for_function(IS_UNCOVERED, arg=".line:focus-within")
    keys(phone, "425⏎")
    phone.wait_for_function(IS_UNCOVERED, arg=".line.asking")
    phone.get_by_role("button", name="Edit").tap()
    keys(phone, "450⏎⏎")
    expect(phone.locator("#board-title")).to_have_text("Board 2")
    phone.wait_for_function(IS_UNCOVERED, arg=".line:focus-within")
    all_saved(phone)
    assert scores(session) == [420] * 8 + [450] * 2


def test_a_tap_turns_the_board_saves_the_line_and_keeps_the_keyboard(phone, mitchell):
    open_board(phone, mitchell)
    expect(phone.get_by_role("button", name="Previous board")).to_be_disabled()
    keys(phone, "420")
    phone.get_by_role("button", name="Next board").tap()
    expect(phone.locator("#board-title")).to_have_text("Board 2")
    expect(phone.locator("#board-mark")).to_have_attribute("data-vulnerable", "NS")
    expect(line(phone, 1).locator(".text")).to_be_focused()
    all_saved(phone)
    assert scores(mitchell)[0] == 420
    phone.get_by_role("button", name="Previous board").tap()
    expect(phone.locator("#board-title")).to_have_text("Board 1")
