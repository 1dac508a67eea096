"""The director's board and the live wall, as they change under their scripts."""

import datetime

from django.utils import timezone

from scoring.actions.live import clock, directing
from scoring.actions.live.play import end_play, go_live
from scoring.models import Play
from tests.cast import start_mitchell
from tests.desk import type_scores
from tests.live.devices import Device

PHONE = {"viewport": {"width": 390, "height": 2000}}
LONG_AGO = datetime.datetime(2001, 1, 1, tzinfo=datetime.UTC)
COUNT_NOTES = """{
  window.notes = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (...when) { window.notes++; start.apply(this, when); };
}"""


def open_board(new_page, user, session):
    """Its own clock is years out, and stands still."""
    page = new_page(user, at_club=False, **PHONE)
    page.clock.set_fixed_time(LONG_AGO)
    page.goto(session.url("live-board"))
    page.evaluate("document.fonts.ready.then(() => {})")
    return page


def ask_now(page):
    page.evaluate("dispatchEvent(new Event('online'))")


def has_said(page, words):
    page.locator("#said", has_text=words).wait_for(state="attached")  # it is soon hidden again


def button(page, name):
    return page.get_by_role("button", name=name)


def test_the_clock_is_worked_without_leaving_the_page(new_page, director, live):
    page = open_board(new_page, director, live)
    button(page, "Start round 1").click()
    button(page, "Start round 2").wait_for()
    Play.objects.update(ends_at=None, seconds_left=300)
    button(page, "+1 min").dblclick()
    page.get_by_role("timer").get_by_text("7:00").wait_for()

    page.context.set_offline(True)
    button(page, "+1 min").click()
    has_said(page, "may not have been done")
    ask_now(page)
    page.get_by_text("No connection since").wait_for()
    page.context.set_offline(False)
    page.get_by_text("No connection since").wait_for(state="hidden")


def test_nothing_moves_under_a_finger(new_page, director, live):
    first, second = (live.live_tables.get(number=number).calls.create() for number in (4, 5))
    Device(live, 1).enter(1, 1, "4S= N")
    Device(live, 1).enter(1, 1, "4S+1 N")
    page = open_board(new_page, director, live)
    page.get_by_text("Show the results").click()
    accept = button(page, "Accept what was sent")
    was_at = accept.bounding_box()

    directing.answer_call(live, first.pk)
    live.live_tables.get(number=6).calls.create()
    directing.allow_running_ranking(live, True)
    ask_now(page)
    button(page, "Hide it").wait_for()
    assert page.get_by_role("link", name="Table 6").is_visible()
    assert accept.bounding_box() == was_at

    button(page, "Hide it").click()
    has_said(page, "That had just changed")
    assert Play.objects.get().shows_ranking

    accept.click()
    page.get_by_text("Clash").wait_for(state="detached")
    assert live.rows.get(board__number=1, round=1).score == 450
    assert page.locator(".decisions > li").first.get_attribute("data-key") == f"call-{second.pk}"


def test_the_wall_chimes_by_the_servers_time_and_ends_on_the_ranking(new_page, director, club):
    go_live(session := start_mitchell(club, 3, 3, 1), None)
    clock.start_round(session, 0, 1)
    page = new_page(director, at_club=False)
    page.clock.install(time=LONG_AGO)
    page.add_init_script(COUNT_NOTES)
    page.goto(session.url("wall"))
    button(page, "Turn the sound on").click()
    assert page.evaluate("notes") == 1

    Play.objects.update(ends_at=timezone.now())
    Play.move_on(session.pk)
    page.clock.run_for(3000)
    page.get_by_text("Please move").wait_for()
    assert page.evaluate("notes") > 1

    for board in (1, 2, 3):
        type_scores(session, board, [110, 90, 90])
    page.clock.run_for(3000)
    page.get_by_text("9 results in", exact=True).wait_for()
    assert page.locator("tbody tr:visible").count() == 6
    assert page.get_by_role("timer").count() == 0


def test_a_board_left_open_does_not_call_an_ended_session_live(new_page, director, live):
    page = open_board(new_page, director, live)
    end_play(live, None)
    ask_now(page)
    page.get_by_text("Play has ended.").wait_for()
    assert "Draft" in page.locator(".session-heading").inner_text()
