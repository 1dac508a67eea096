"""The round clock, worked from the director's board."""

import datetime

import pytest
from django.utils import timezone

from scoring.actions.live import clock
from scoring.actions.live.play import end_play, go_live
from scoring.bridge.refusal import Refusal
from scoring.models import Entry, Play
from scoring.queries.live.clock import clock_json, seconds_left
from scoring.queries.live.next_round import round_due
from tests.cast import start_mitchell
from tests.desk import decide
from tests.live.devices import Device
from tests.page_forms import open_form


@pytest.fixture
def wait(monkeypatch):
    """Stops the server's time, which then moves only by the seconds given."""
    times = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: times[-1])
    return lambda seconds: times.append(times[-1] + datetime.timedelta(seconds=seconds))


@pytest.fixture
def running(live, wait):
    clock.start_round(live, 0, 1)
    return live


def reading(session):
    play = Play.objects.get(session=session)
    return play.clock_round, seconds_left(play, timezone.now())


@pytest.mark.usefixtures("wait")
@pytest.mark.parametrize(("boards", "minutes"), [(2, 15), (3, 22)])
def test_a_round_has_seven_minutes_a_board_and_one_to_move(club, boards, minutes):
    go_live(session := start_mitchell(club, 3, 3, boards), None)
    clock.start_round(session, 0, 1)
    assert reading(session) == (1, minutes * 60)


@pytest.mark.usefixtures("wait")
@pytest.mark.parametrize(("boards", "minutes"), [(2, 13), (3, 22)])
def test_a_length_is_remembered_for_as_many_boards(live, club, boards, minutes):
    clock.set_round_minutes(live, 13)
    end_play(live, None)
    go_live(next_week := start_mitchell(club, 3, 3, boards), None)
    clock.start_round(next_week, 0, 1)
    assert reading(next_week) == (1, minutes * 60)


def test_what_pages_are_told_does_not_age(running, wait):
    deadline = round(timezone.now().timestamp() * 1000) + 900_000
    wait(100)
    told = {"round": 1, "paused": False, "ends_at": deadline, "seconds_left": None}
    assert clock_json(Play.objects.get()) == told


def test_a_pause_holds_the_time_however_often_it_is_pressed(running, wait):
    for step in (clock.pause, clock.pause, clock.resume, clock.resume):
        wait(100)
        step(running, 1)
    assert reading(running) == (1, 700)


@pytest.mark.parametrize("is_paused", [False, True])
@pytest.mark.parametrize(
    ("gone", "step", "left"),
    [
        (100, clock.add_minute, 860),
        (100, clock.take_minute, 740),
        (1200, clock.add_minute, 60),
        (880, clock.take_minute, 0),
    ],
)
def test_a_minute_more_or_less(running, wait, gone, step, left, is_paused):
    wait(gone)
    if is_paused:
        clock.pause(running, 1)
    step(running, 1)
    assert reading(running) == (1, left)


def test_a_new_length_changes_the_round_in_progress(running, wait):
    wait(100)
    clock.set_round_minutes(running, 12)
    assert reading(running) == (1, 620)


@pytest.mark.parametrize("minutes", [0, 241])
def test_a_length_has_limits(live, minutes):
    with pytest.raises(Refusal, match="from 1 to 240 minutes"):
        clock.set_round_minutes(live, minutes)


def test_a_stale_tab_neither_skips_nor_restarts_a_round(running, wait, as_director, as_scorer):
    address, button = running.url("live-board"), "Start round 2"
    first, stale = open_form(as_director, address, button), open_form(as_scorer, address, button)
    wait(900)
    first.send(button)
    wait(100)
    first.send(button)
    stale.send(button)
    assert reading(running) == (2, 800)
    assert "The clock is in round 2 now" in as_scorer.get(address).text


def test_a_second_tap_on_the_new_button_skips_no_round(running, wait):
    wait(1)
    with pytest.raises(Refusal, match="Round 1 has only just begun"):
        clock.start_round(running, 1, 2)


def test_a_round_started_by_mistake_is_taken_back_at_once(live, wait):
    clock.start_round(live, 0, 3)
    clock.start_round(live, 3, 2)
    assert reading(live) == (2, 900)


def test_a_forgotten_clock_catches_up_with_the_room(running, as_director):
    for table in range(1, 5):
        Device(running, table).play(1, 2)
    assert "Start round 3" in as_director.get(running.url("live-board")).text


def test_the_clock_can_be_put_away(running):
    clock.put_away(running, 1)
    assert clock_json(Play.objects.get()) is None


def test_a_phone_hears_of_a_pause_that_makes_no_change(running):
    phone, changes = Device(running, 1), running.changes.count()
    etag = phone.poll()["ETag"]
    clock.pause(running, 1)
    assert phone.poll(etag).json()["clock"]["paused"] is True
    assert running.changes.count() == changes


def test_the_clock_is_left_alone_once_play_has_ended(running):
    end_play(running, None)
    with pytest.raises(Refusal, match="not in play"):
        clock.pause(running, 1)


def after(session, wait, seconds):
    wait(seconds)
    clock.keep_up_with_the_rooms()
    return reading(session)


def finish(session, tables, *rounds):
    for table in tables:
        Device(session, table).play(*rounds)
    Entry.objects.update(received_at=timezone.now())  # the field's default is the real time


def test_it_goes_on_a_minute_after_the_last_table_finishes(running, wait):
    wait(700)
    finish(running, range(1, 8), 1)
    assert after(running, wait, 59) == (1, 141)
    assert after(running, wait, 1) == (2, 900)
    assert after(running, wait, 100) == (2, 800)


def test_a_table_on_paper_has_the_whole_time(running, wait):
    finish(running, range(1, 7), 1)
    assert after(running, wait, 959) == (1, -59)
    assert after(running, wait, 1) == (2, 900)


def test_it_waits_for_a_slow_table_until_most_have_played_on(running, wait):
    Device(running, 7).enter(1, 13)
    finish(running, range(1, 7), 1)
    assert after(running, wait, 1200) == (1, -300)
    for table in range(1, 5):
        Device(running, table).enter(2, 2 * table + 1)
    assert after(running, wait, 1) == (2, 450)  # one board of the two has gone


def test_time_alone_takes_it_nowhere(running, wait):
    assert after(running, wait, 3000) == (1, -2100)


def test_a_pause_for_tea_keeps_the_next_round_whole(running, wait):
    finish(running, range(1, 8), 1)
    clock.pause(running, 1)
    assert after(running, wait, 1200) == (1, 900)
    clock.resume(running, 1)
    assert after(running, wait, 5) == (2, 900)


def test_it_stops_at_the_last_round(club, wait):
    go_live(session := start_mitchell(club, 3, 3, 1), None)
    clock.start_round(session, 0, 3)
    finish(session, range(1, 4), 1, 2, 3)
    assert after(session, wait, 600) == (3, -120)


def test_a_director_who_pauses_at_that_moment_comes_first(running, wait, monkeypatch):
    def due_as_the_director_pauses(*given):
        clock.pause(running, 1)
        return round_due(*given)

    finish(running, range(1, 8), 1)
    monkeypatch.setattr(clock, "round_due", due_as_the_director_pauses)
    assert after(running, wait, 100) == (1, 800)


def test_the_wall_keeps_the_move_up_while_pairs_find_their_seats(running, wait, as_director):
    finish(running, range(1, 8), 1)
    after(running, wait, 60)
    page = as_director.get(running.url("wall"))
    assert "For round 2" in page.text
    wait(180)
    page = as_director.get(running.url("wall"), {"shown": page.context["revision"]})
    assert "For round 3" in page.text


def test_a_round_cancelled_under_the_clock_is_shown_nowhere(live, as_director):
    clock.start_round(live, 0, 7)
    decide(as_director, live.url("cancel-rounds", "A"), round=7)
    assert "Round 6 of 6" in as_director.get(live.url("live-board")).text
    assert as_director.get(live.url("live")).context["clock"] is None
    assert 'role="timer"' not in as_director.get(live.url("wall")).text
