from playwright.sync_api import expect

from scoring.actions.sections import NoMovement
from scoring.actions.sessions import start_session
from scoring.bridge.rules import Rules
from tests.browser.scoring_desk import all_saved, keys, line, open_board, scores
from tests.cast import TUESDAY, start_mitchell


def test_habit_enter_is_ignored_even_on_the_next_board(page, mitchell):
    open_board(page, mitchell)
    keys(page, '⏎50-⏎430⏎"⏎p⏎np⏎50-⏎110⏎')
    all_saved(page)
    assert scores(mitchell) == [-50, 430, 430, 0, None, -50, 110]
    page.keyboard.press("PageUp")
    expect(line(page, 3).locator(".echo")).to_have_text("ditto")
    line(page, 7).locator(".text").click()
    keys(page, "100-⏎")
    expect(line(page, 1).locator(".text")).to_be_focused()
    expect(line(page, 1).locator(".note")).to_be_hidden()
    keys(page, "620⏎")
    all_saved(page)
    assert (scores(mitchell)[6], scores(mitchell, 2)[:2]) == (-100, [620, None])


def test_a_question_holds_the_keys_until_it_is_answered(page, mitchell):
    open_board(page, mitchell, 4)
    keys(page, "420⏎")
    expect(line(page, 1)).to_contain_text("both sides are vulnerable. 620?")
    keys(page, "⏎650⏎4SN HK⏎")
    expect(line(page, 1).locator(".note")).to_be_focused()
    expect(line(page, 1).locator(".ignored")).to_be_visible()
    assert scores(mitchell, 4) == [None] * 7
    keys(page, "y420⏎k4S N 4⏎m2S N 8 140⏎")
    expect(line(page, 4)).to_contain_text("makes NS 110")
    page.get_by_role("button", name="Keep NS 140").click()
    keys(page, "450⏎")
    page.keyboard.press("Escape")
    expect(line(page, 5).locator(".text")).to_have_value("450")
    keys(page, "4Z⏎⎋650⏎")  # what was refused is selected, so typing replaces it
    all_saved(page)
    assert scores(mitchell, 4) == [620, 420, 620, 140, 650, None, None]
    assert mitchell.rows.get(score=140).contract == "2S"


def test_a_line_is_cleared_corrected_removed_and_added(page, mitchell):
    open_board(page, mitchell)
    keys(page, "430⏎420⏎")
    for key in ("ArrowUp", "Backspace", "Enter"):
        page.keyboard.press(key)
    all_saved(page)
    assert scores(mitchell)[:2] == [430, None]

    opponent = mitchell.rows.get(board__number=1, ns__number=2).ew.number
    page.get_by_role("button", name="Remove line 2").click()
    keys(page, "y")
    expect(page.locator("#lines .line")).to_have_count(6)
    page.get_by_role("button", name="Add a line").click()
    keys(page, "2⏎99⏎450⏎")
    expect(page.locator("#board-title")).to_have_text("Board 2")
    expect(page.locator("#troubles")).to_contain_text("Board 1, “450”: There is no pair 99")
    page.locator("#troubles a").click()
    page.locator(".line.troubled .ew").fill(str(opponent))
    keys(page, "⏎⏎")
    all_saved(page)
    assert scores(mitchell)[:2] == [430, 450]


def test_typing_pair_numbers(page, club):
    layout = NoMovement(2, numbered_apart=True)
    session = start_session(club, None, title="Pairs", date=TUESDAY, rules=Rules(), layout=layout)
    open_board(page, session)
    keys(page, "⏎2⏎1⏎430⏎3ew⏎2⏎420⏎2⏎4⏎450⏎")
    expect(line(page, 3)).to_contain_text("Pair 2NS would be counted twice on board 1")
    keys(page, "⎋1⏎⏎⏎⏎")
    expect(page.locator("#board-title")).to_have_text("Board 2")
    all_saved(page)
    labels = sorted(pair.key.label() for pair in session.pairs.all())
    assert labels == ["1EW", "1NS", "2EW", "2NS", "3EW", "4EW"]

    page.go_back()
    expect(page.locator("#lines .ns-score")).to_have_text(["450", "430", "420", ""])
    page.get_by_label("Lines in the order played").check()
    expect(page.locator("#lines .ns-score")).to_have_text(["430", "420", "450", ""])


def test_ten_lines_fit_a_laptop_and_nothing_overflows_a_phone(page, club):
    session = start_mitchell(club, tables=11, rounds=10)
    page.set_viewport_size({"width": 1280, "height": 800})
    open_board(page, session)
    keys(page, "3NN+2 DA⏎" + "⏎" * 9)
    all_saved(page)
    for last in (line(page, 10), page.locator("#just-entered tr").last):
        expect(last).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0
    page.set_viewport_size({"width": 320, "height": 640})
    page.keyboard.press("PageUp")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    keys(page, "?")
    expect(page.get_by_role("dialog")).to_contain_text("Passed out")


def test_the_check_warns_of_a_line_that_is_only_on_this_device(page, mitchell):
    page.goto(mitchell.url("publish"))
    expect(page.locator("#unsaved-lines")).to_be_hidden()
    open_board(page, mitchell)
    keys(page, "4Z⏎")
    page.goto(mitchell.url("publish"))
    expect(page.locator("#unsaved-lines")).to_be_visible()
