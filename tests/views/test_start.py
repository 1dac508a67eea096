"""A night started from the number of pairs, and the card that offers it."""

import datetime

import pytest
from django.utils import timezone

from scoring.actions.movements import save_movement
from scoring.actions.sessions import delete_session, publish
from scoring.bridge.movements.mitchell import mitchell as plain_mitchell
from scoring.bridge.rules import PRESETS
from tests.cast import TUESDAY
from tests.desk import type_scores
from tests.page_forms import forms_in, open_form
from tests.pages import text_of

CLUB = "/clubs/riverside/"
START, BY_HAND = f"{CLUB}sessions/start/", f"{CLUB}sessions/new/"


@pytest.fixture(autouse=True)
def on_tuesday(monkeypatch):
    monkeypatch.setattr(timezone, "localdate", lambda *_, **__: TUESDAY)


@pytest.fixture
def regular(club):
    club.regular_sessions.create(name="Monday Pairs", weekday=1)
    return club.regular_sessions.create(name="Tuesday Pairs", weekday=2, boards=21)


@pytest.fixture
def offered(as_scorer):
    return lambda query="pairs=14": open_form(as_scorer, f"{START}?{query}")


def test_todays_session_starts_from_its_pairs_and_opens_the_briefing(club, regular, offered):
    response = offered("pairs=13").send("Start")
    session = club.sessions.get()
    assert response.url == session.url("briefing")
    assert (session.title, session.date, session.regular) == ("Tuesday Pairs", TUESDAY, regular)
    assert session.pairs.count() == 13


def test_they_are_offered_in_the_order_that_they_come_round(as_scorer, club, regular):
    club.regular_sessions.create(name="Friday Pairs", weekday=5)
    assert [each.weekday for each in as_scorer.get(START).context["regulars"]] == [2, 5, 1]


@pytest.mark.parametrize("winners", [1, 2])
def test_it_takes_the_regular_sessions_method_winners_and_rules(club, regular, offered, winners):
    regular.method, regular.winners = "butler", winners
    regular.stored_rules = PRESETS["acbl"].as_dict()
    regular.save()
    offered().send("Start")
    rules = club.sessions.get().rules
    assert (rules.method, rules.winners, rules.preset) == ("butler", winners, "acbl")


def test_a_change_for_one_night_leaves_the_regular_session_alone(club, regular, offered):
    offered().send("Start", title="The Cup", method="cross-imps")
    assert regular.sessions.get(title="The Cup").rules.method == "cross-imps"
    assert club.regular_sessions.get(weekday=2).method == "matchpoints"


@pytest.mark.parametrize("typed", [{"pairs": 16}, {"about_boards": 18}, {"winners": "1"}])
def test_an_offer_for_other_numbers_is_not_started(club, regular, offered, typed):
    page = offered().send("Start", **typed)
    assert "Not started yet" in text_of(page)
    assert not club.sessions.exists()
    forms_in(page)[0].send("Start")
    assert club.sessions.get().pairs.count() == typed.get("pairs", 14)


@pytest.mark.parametrize("pairs", ["2", "61", "many"])
def test_a_bad_number_is_explained(as_scorer, regular, pairs):
    assert "from 3 to 60" in text_of(as_scorer.get(f"{START}?pairs={pairs}"))


def test_the_clubs_own_movement_is_offered_when_it_fits(as_scorer, club, regular, offered):
    saved = save_movement(club, "Blue cards", plain_mitchell(7, 5, 2))
    assert "Blue cards" not in as_scorer.get(f"{START}?pairs=16").text
    offered().send("Start", offer=f"saved-{saved.pk}")
    assert club.sessions.get().rows.count() == 7 * 5 * 2


def test_the_numbering_carries_over_from_last_week(club, regular, offered):
    regular.winners = 2
    regular.save()
    offered().send("Start", numbering="shared", date="2021-09-14")
    offered().send("Start")
    assert club.sessions.get(date=TUESDAY).pairs.filter(number=14).exists()


def test_a_new_club_gets_its_first_regular_session_by_starting_one(club, offered):
    offered().send("Start")
    made = club.regular_sessions.get()
    assert (made.name, made.weekday, made.boards) == ("Tuesday Pairs", 2, 24)
    assert made.sessions.count() == 1


def test_a_one_off_belongs_to_none(club, regular, offered):
    offered("regular=none&pairs=14").send("Start", title="The Cup")
    assert club.sessions.get().regular is None
    assert club.regular_sessions.count() == 2


def test_a_name_that_is_taken_starts_nothing(club, regular, offered):
    page = offered("regular=none&pairs=14").send("Start", title="Monday Pairs", weekly="on")
    assert "already has a regular session called" in text_of(page)
    assert not club.sessions.exists()


def test_a_second_is_started_only_on_purpose(club, regular, offered):
    stale = offered()
    offered().send("Start", title="The Cup")
    page = stale.send("Start")
    assert "The Cup has been started already" in text_of(page)
    first = club.sessions.get()
    assert first.url("desk") in page.text
    forms_in(page)[0].send("Start", beside=first.pk)
    assert regular.sessions.count() == 2


def test_a_deleted_session_is_not_in_the_way(club, regular, offered):
    offered().send("Start")
    delete_session(club.sessions.get(), None)
    assert offered().send("Start").status_code == 302


def test_by_hand_keeps_the_link_and_takes_other_rules(as_scorer, regular):
    address = f"{BY_HAND}?regular={regular.pk}"
    open_form(as_scorer, address).send("Start", movement="none", preset="hand")
    session = regular.sessions.get()
    assert (session.boards.count(), session.rules.preset) == (21, "hand")
    assert "started already" in text_of(open_form(as_scorer, address).send("Start"))
    assert regular.sessions.count() == 1


def test_the_card_offers_todays_session_to_staff_alone(client, as_scorer, regular):
    assert "Today Tuesday Pairs" in text_of(as_scorer.get(CLUB))
    assert "How many pairs" in text_of(as_scorer.get(CLUB))
    assert "How many pairs" not in text_of(client.get(CLUB))


def test_the_card_carries_on_instead_once_it_has_begun(as_scorer, regular, mitchell):
    type_scores(mitchell, 1, [420] * 7)
    page = text_of(as_scorer.get(CLUB))
    assert "1 of 14 boards in Carry on with the scores" in page
    assert "How many pairs" not in page


def test_the_card_keeps_last_nights_draft_until_it_is_published(as_scorer, monkeypatch, mitchell):
    monkeypatch.setattr(timezone, "localdate", lambda *_: TUESDAY + datetime.timedelta(days=1))
    assert "Tuesday, not published" in text_of(as_scorer.get(CLUB))
    publish(mitchell, None)
    assert "not published" not in text_of(as_scorer.get(CLUB))


def test_on_a_free_day_the_card_names_the_next(as_scorer, club):
    club.regular_sessions.create(name="Monday Pairs", weekday=1)
    club.regular_sessions.create(name="Improvers", weekday=4)
    assert "Improvers, on Thursday" in text_of(as_scorer.get(CLUB)).replace(" ,", ",")
