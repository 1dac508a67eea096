"""Going live and ending play, and what undo, deleting and the passing of time do to the phase."""

import datetime

import pytest
from django.db import IntegrityError
from django.utils import timezone

from scoring.actions.live.play import end_forgotten_play, end_play, go_live
from scoring.actions.sessions import delete_session, publish, restore_session, unpublish
from scoring.actions.undo import undo
from scoring.bridge.refusal import Refusal
from scoring.models import Phase, editing
from tests.cast import TUESDAY, start_mitchell
from tests.desk import type_scores
from tests.page_forms import open_form
from tests.pages import text_of

WEEK = datetime.timedelta(7)
CLUB = "/clubs/riverside/"


@pytest.fixture
def at(monkeypatch):
    """Sets the time, in days and hours from the start of the Tuesday."""

    def set_time(days, hours):
        start = datetime.datetime.combine(TUESDAY, datetime.time(), datetime.UTC)
        monkeypatch.setattr(timezone, "now", lambda: start + datetime.timedelta(days, hours=hours))

    return set_time


def phase_of(session):
    session.refresh_from_db()
    return session.phase


def cards_of(session):
    return {str(table.card) for table in session.live_tables.all()}


def on(date, club):
    session = start_mitchell(club, 3, 3, 1)
    session.date = date
    session.save()
    return session


def test_the_desk_opens_a_draft_to_the_tables_and_ends_its_play(mitchell, as_scorer):
    assert mitchell.url("go-live") in as_scorer.get(mitchell.url("desk")).text
    open_form(as_scorer, mitchell.url("go-live")).send()
    assert phase_of(mitchell) is Phase.LIVE
    assert mitchell.url("end-play") in as_scorer.get(mitchell.url("desk")).text
    assert "still to enter 98 results" in as_scorer.get(mitchell.url("end-play")).text
    open_form(as_scorer, mitchell.url("end-play")).send()
    assert phase_of(mitchell) is Phase.DRAFT
    history = text_of(as_scorer.get(mitchell.url("history")))
    assert "Session: open to the tables" in history
    assert "Session: closed to the tables" in history


def test_a_live_nights_next_step_is_the_tables_until_every_result_is_in(live, as_scorer):
    def next_step():
        night = as_scorer.get(live.url("desk")).context["night"]
        return night.next.route, night.headline

    assert next_step() == ("briefing", "Ready to play")
    assert live.url("live-board") in as_scorer.get(live.url("briefing")).text
    type_scores(live, 1, [420, 450])
    assert next_step() == ("live-board", "2 of 98 results in")
    assert live.url("live-board") in as_scorer.get(CLUB).text
    with editing(live):
        for board in range(1, 15):
            type_scores(live, board, [110] * 7)
    assert next_step() == ("names", "14 pairs still to name")
    publish(live, None)
    assert live.url("live-board") in as_scorer.get(live.url("desk")).text


@pytest.mark.parametrize(("route", "first"), [("go-live", end_play), ("end-play", go_live)])
def test_a_stale_tab_leaves_a_published_session_alone(mitchell, as_scorer, route, first):
    first(mitchell, None)
    form = open_form(as_scorer, mitchell.url(route))
    publish(mitchell, None)
    said = text_of(as_scorer.get(form.send().url))
    assert phase_of(mitchell) is Phase.PUBLISHED
    assert "The results are published. Take them" in said or "no play to end" in said


def test_publishing_ends_play_and_unpublishing_does_not_start_it_again(live, as_scorer):
    type_scores(live, 1, [420, 450])
    assert "still to enter 96 results" in as_scorer.get(live.url("publish")).text
    open_form(as_scorer, live.url("publish")).send("publish")
    assert phase_of(live) is Phase.PUBLISHED
    unpublish(live, None)
    assert phase_of(live) is Phase.DRAFT


def test_the_database_refuses_a_session_that_is_live_and_published(live):
    live.published_at = timezone.now()
    with pytest.raises(IntegrityError):
        live.save()


def test_deleting_frees_the_cards_and_the_session_comes_back_as_a_draft(live):
    delete_session(live, None)
    other = on(TUESDAY, live.club)
    go_live(other, None)
    assert cards_of(other) == {"A1", "A2", "A3"}
    restore_session(live, None, beside_twins=True)
    assert phase_of(live) is Phase.DRAFT


@pytest.mark.parametrize("close", [end_play, publish])
def test_undoing_the_end_reopens_play_but_takes_no_other_sessions_cards(live, close):
    close(live, None)
    other = on(TUESDAY, live.club)
    go_live(other, None)
    undo(live, None, live.revision)
    assert phase_of(live) is Phase.LIVE
    assert cards_of(other) == {"A1", "A2", "A3"}
    assert cards_of(live).isdisjoint(cards_of(other))


def test_undoing_the_opening_makes_a_draft(live):
    undo(live, None, live.revision)
    assert phase_of(live) is Phase.DRAFT


@pytest.mark.parametrize(
    ("steps", "phase"),
    [((go_live, end_play, publish), Phase.PUBLISHED), ((publish, unpublish, go_live), Phase.LIVE)],
)
def test_no_undo_makes_a_session_both_live_and_published(mitchell, steps, phase):
    for step in steps:
        step(mitchell, None)
    with pytest.raises(Refusal, match="both published and open"):
        undo(mitchell, None, mitchell.revision - 1)
    assert phase_of(mitchell) is phase


def test_undoing_its_return_deletes_a_live_session_and_ends_its_play(mitchell):
    for step in (delete_session, restore_session, go_live):
        step(mitchell, None)
    undo(mitchell, None, mitchell.revision - 1)
    assert (phase_of(mitchell), bool(mitchell.deleted_at)) == (Phase.DRAFT, True)


def test_undoing_a_publishing_days_later_makes_a_draft(mitchell, at):
    at(0, 19)
    go_live(mitchell, None)
    publish(mitchell, None)
    at(3, 10)
    undo(mitchell, None, mitchell.revision)
    assert phase_of(mitchell) is Phase.DRAFT


def test_the_end_of_play_is_not_undone_days_later(mitchell, at):
    at(0, 19)
    go_live(mitchell, None)
    end_play(mitchell, None)
    at(3, 10)
    with pytest.raises(Refusal, match="night is over"):
        undo(mitchell, None, mitchell.revision)


@pytest.mark.parametrize(
    ("opened", "now", "zone", "phase"),
    [
        ((-1, 19), (0, 23), "UTC", Phase.LIVE),  # made ready the day before
        ((0, 9), (1, 5), "UTC", Phase.LIVE),  # past midnight
        ((0, 9), (1, 6), "UTC", Phase.DRAFT),
        ((0, 9), (1, 6), "America/Denver", Phase.LIVE),
        ((3, 9), (3, 20), "UTC", Phase.LIVE),  # opened again, for a late play
        ((3, 9), (3, 21), "UTC", Phase.DRAFT),
    ],
)
def test_play_that_is_left_open_ends_after_its_night(mitchell, club, at, opened, now, zone, phase):
    club.time_zone = zone
    club.save()
    at(*opened)
    go_live(mitchell, None)
    at(*now)
    end_forgotten_play()
    assert phase_of(mitchell) is phase


def test_the_demos_play_never_ends_by_itself(mitchell, club, at):
    club.is_demo = True
    club.save()
    at(0, 19)
    go_live(mitchell, None)
    at(30, 19)
    end_forgotten_play()
    assert phase_of(mitchell) is Phase.LIVE


def test_this_weeks_session_takes_the_cards_from_last_weeks(mitchell, club, at, as_scorer):
    at(7, 18)
    go_live(mitchell, None)
    assert mitchell.url("desk") in as_scorer.get(CLUB).text.partition("All results")[0]
    tonight = on(TUESDAY + WEEK, club)
    said = text_of(as_scorer.get(open_form(as_scorer, tonight.url("go-live")).send().url))
    assert "21 September 2021 had been left live" in said
    assert phase_of(mitchell) is Phase.DRAFT
    assert cards_of(tonight) == {"A1", "A2", "A3"}


@pytest.mark.parametrize("days", [0, 1, 7])
def test_tonights_play_goes_on_when_another_session_is_opened(mitchell, club, at, days):
    at(0, 19)
    go_live(mitchell, None)
    go_live(on(TUESDAY + datetime.timedelta(days), club), None)
    assert phase_of(mitchell) is Phase.LIVE


@pytest.mark.parametrize("address", ["sessions/start/?pairs=10", "sessions/new/"])
def test_the_choice_is_off_at_first_and_then_remembered(club, as_scorer, address):
    def start(title, **typed):
        open_form(as_scorer, CLUB + address, "Start").send("Start", title=title, weekly=[], **typed)
        return club.sessions.get(title=title).phase

    assert start("One") is Phase.DRAFT
    assert start("Two", at_tables="on") is Phase.LIVE
    assert start("Three") is Phase.LIVE
    assert start("Four", at_tables=[]) is Phase.DRAFT
    assert start("Five") is Phase.DRAFT


def test_the_choice_outlasts_the_question_of_how_many_pairs(club, as_scorer):
    open_form(as_scorer, f"{CLUB}sessions/start/?pairs=10").send("Start", at_tables="on")
    offered = open_form(as_scorer, f"{CLUB}sessions/start/").send("Set up", pairs=12)
    assert offered.context["form"].cleaned_data["at_tables"]


def test_with_no_movement_nothing_is_started_and_the_form_says_why(club, as_scorer):
    form = open_form(as_scorer, f"{CLUB}sessions/new/", "Start")
    assert "that has a movement" in form.send("Start", movement="none", at_tables="on").text
    assert not club.sessions.exists()


def test_the_clubs_two_settings_are_saved_and_kept_if_not_sent(club, as_director):
    address = f"{CLUB}settings/"
    open_form(as_director, address).send(asks_for_lead="True", shows_other_results="False")
    open_form(as_director, address).send(name="Ours", asks_for_lead=[], shows_other_results=[])
    club.refresh_from_db()
    assert (club.name, club.asks_for_lead, club.shows_other_results) == ("Ours", True, False)
