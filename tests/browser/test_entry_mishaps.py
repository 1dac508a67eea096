"""Nothing typed is lost, whatever happens to the network, the login or the tab."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from scoring.actions.sections import NoMovement
from scoring.actions.sessions import start_session
from scoring.bridge.rules import Rules
from tests.browser.scoring_desk import (
    all_saved,
    keys,
    line,
    open_board,
    other_saves,
    refresh,
    scores,
)
from tests.cast import PASSWORD, TUESDAY

TRAVELLER = "430⏎⏎420⏎460⏎430⏎450⏎50-"
SCORES = [430, 430, 420, 460, 430, 450, -50]


def saves(session):
    return session.changes.filter(summary__startswith="Board ").count()


def test_offline_and_back(page, mitchell):
    open_board(page, mitchell)
    page.context.set_offline(True)
    keys(page, f"{TRAVELLER}620⏎")
    expect(page.locator("#saving")).to_contain_text("No connection. 8 lines kept")
    expect(line(page, 1).locator(".state")).to_contain_text("waiting")
    assert scores(mitchell) == [None] * 7
    page.context.set_offline(False)
    all_saved(page)
    assert (scores(mitchell), scores(mitchell, 2)[0], saves(mitchell)) == (SCORES, 620, 8)


def test_expired_login(page, scorer, mitchell):
    open_board(page, mitchell)
    Session.objects.all().delete()
    keys(page, TRAVELLER)
    expect(page.locator("#saving")).to_contain_text("Your login has expired. 7 lines kept")
    page.get_by_role("link", name="Log in again").click()
    page.fill("[name=username]", scorer.username)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    all_saved(page)
    assert page.url.endswith(mitchell.url("enter", 2))
    assert (scores(mitchell), saves(mitchell)) == (SCORES, 7)


def test_a_busy_server_is_tried_again(page, mitchell):
    open_board(page, mitchell)
    busy = {"status": 503, "headers": {"Retry-After": "1"}, "json": {"message": "Busy."}}
    page.route("**/save/*", lambda route: route.fulfill(**busy))
    keys(page, "430⏎")
    expect(page.locator("#saving")).to_contain_text("The server is busy. 1 line kept")
    page.unroute("**/save/*")
    all_saved(page)
    assert scores(mitchell)[0] == 430


def test_a_removed_login_is_not_called_expired(page, scorer, mitchell):
    open_board(page, mitchell)
    scorer.memberships.all().delete()
    keys(page, "430⏎")
    expect(page.locator("#saving")).to_contain_text("This login has been removed")
    expect(page.get_by_role("link", name="Log in again")).to_be_visible()


def test_tab_closed_and_reopened(page, mitchell):
    open_board(page, mitchell)
    context = page.context
    context.set_offline(True)
    keys(page, "430⏎420⏎3NN")
    page.close()
    context.set_offline(False)
    # The page comes back, but a proxy is failing the saves.
    context.route("**/save/*", lambda route: route.fulfill(status=502, body="Bad Gateway"))
    page = open_board(context.new_page(), mitchell)
    expect(page.locator("#saving")).to_contain_text("not answering properly. 2 lines kept")
    expect(line(page, 1).locator(".state")).to_contain_text("waiting")
    expect(line(page, 3).locator(".text")).to_have_value("3NN")
    context.unroute("**/save/*")
    keys(page, "⏎")
    all_saved(page)
    assert (scores(mitchell)[:4], saves(mitchell)) == ([430, 420, 400, None], 3)


def test_a_lost_answer_does_not_add_the_line_twice(page, club):
    layout = NoMovement(1)
    session = start_session(club, None, title="Pairs", date=TUESDAY, rules=Rules(), layout=layout)
    open_board(page, session)
    page.route("**/save/*", lambda route: (route.fetch(), route.abort()), times=1)
    keys(page, "1⏎2⏎430⏎")
    expect(page.locator("#saving")).to_contain_text("No connection")
    keys(page, "3⏎4⏎420⏎")
    all_saved(page)
    assert scores(session) == [430, 420]


@pytest.mark.parametrize(("choice", "score"), [("Keep mine", 450), ("Keep theirs", 430)])
def test_two_scorers_on_one_line(page, mitchell, choice, score):
    open_board(page, mitchell)
    keys(page, "45")
    other_saves(mitchell, 1, 1, "430")
    other_saves(mitchell, 1, 2, "460")
    refresh(page)  # while the line is half typed
    expect(line(page, 2).locator(".text")).to_have_value("460")
    keys(page, "0⏎")
    expect(line(page, 1)).to_contain_text("as 1 v 8, 430. You typed 1 v 8, 450.")
    assert scores(mitchell)[0] == 430
    page.get_by_role("button", name=choice).click()
    all_saved(page)
    expect(line(page, 1).locator(".text")).to_have_value(str(score))
    assert scores(mitchell)[0] == score

    line(page, 2).locator(".text").click()
    keys(page, "490⏎")
    expect(line(page, 2)).to_contain_text("460. You typed")


def test_without_javascript(new_page, scorer, mitchell):
    page = new_page(scorer, at_club=False, java_script_enabled=False)
    page.goto(mitchell.url("enter", 4))
    typed = ["4SN", '"', "420", "4S", "100-", "p", "a"]
    for place, text in enumerate(typed, 1):
        page.get_by_label(f"Result, line {place}").fill(text)
    page.get_by_role("button", name="Save, then next board").click()
    expect(line(page, 4)).to_contain_text("no declarer")
    assert [line(page, n).locator(".text").input_value() for n in range(1, 8)] == typed

    page.get_by_label("Keep NS 420").check()
    page.get_by_label("Result, line 4").fill("4SS+")
    page.get_by_role("button", name="Save, then next board").click()
    expect(page.locator("#board-title")).to_have_text("Board 5")
    assert scores(mitchell, 4) == [620, 620, 420, 650, -100, 0, None]
