import pytest

from scoring.actions.handicaps import rework_handicaps
from scoring.actions.past_sessions import bring_up_to_date
from scoring.actions.undo import undo
from scoring.bridge.rules import Method
from scoring.bridge.table_result import TableResult
from scoring.models import Change, Club
from scoring.queries.past_sessions import Lack, sessions_lacking
from tests.pages import text_of
from tests.views.test_club_setup import SETTINGS
from tests.views.test_handicaps import handicaps, night, set_club

OFFER = "/clubs/riverside/settings/past-sessions/"
TURNED_ON = {"uses_handicaps": "True", "handicap_strength": 10, "masterpoints": "acbl"}


def save_settings(as_director, **answers):
    return as_director.post(
        "/clubs/riverside/settings/", SETTINGS | {"preset": "standard"} | answers
    )


def stored(club):
    return Club.objects.get(pk=club.pk)


@pytest.fixture
def season(club):
    return [night(club, day) for day in (1, 2, 3, 4)]


def test_turning_them_on_offers_them_to_past_sessions_with_no_correction(
    client, as_director, club, season
):
    night(club, 5, method=Method.BUTLER)
    offer = as_director.get(save_settings(as_director, **TURNED_ON).url)
    assert "Award masterpoints in 5 sessions" in offer.text
    assert "Give handicaps to 4 sessions" in offer.text
    done = as_director.post(OFFER, {"apply": ["masterpoints", "handicaps"]}, follow=True)
    assert "5 sessions brought up to date" in done.text
    assert handicaps(season[3]) == [-5, 0, 5, 0]
    page = client.get(season[0].get_absolute_url(), {"view": "masterpoints"}).text
    assert "Masterpoints are provisional" in page
    assert "Corrected" not in page
    undo(season[0], None, season[0].changes.first().revision)
    assert not Change.objects.filter(is_correction=True).exists()


def test_the_offer_is_made_only_when_something_is_turned_on(as_director, club, season):
    save_settings(as_director, **TURNED_ON)
    assert save_settings(as_director, **TURNED_ON, handicap_par=52).url == club.get_absolute_url()


def test_it_can_start_from_a_day(as_director, club, season):
    save_settings(as_director, **TURNED_ON)
    sent = {"apply": "handicaps", "first_day": "2025-03-04"}
    as_director.post(OFFER, sent)
    assert handicaps(season[2]) == [None] * 4
    assert handicaps(season[3]) == [-5, 0, 5, 0]
    assert sessions_lacking(stored(club))[Lack.MASTERPOINTS] == season
    assert "Nothing changed" in as_director.post(OFFER, sent).text


def test_a_correction_offers_to_move_later_handicaps_by_their_own_method(
    client, as_scorer, club, season
):
    set_club(club, uses_handicaps=True, handicap_strength=10)
    later = night(club, 10)
    set_club(club, handicap_strength=100)
    assert "later session" not in as_scorer.get(season[0].url("desk")).text
    row = season[0].rows.get(ns__number=1)
    row.result = TableResult.of_score(-50)  # the ratings become 75, 62.5 and 12.5
    row.save()
    assert "handicaps of 1 later session came" in text_of(as_scorer.get(season[0].url("desk")))
    assert "later session" not in client.get(season[0].get_absolute_url()).text
    assert handicaps(later) == [-5, 0, 5, 0]
    as_scorer.post(OFFER, {"apply": "fresh-handicaps"})
    assert handicaps(later) == [-2.5, -1.25, 3.75, 0]
    assert handicaps(season[3]) == [None] * 4
    assert not later.changes.filter(is_correction=True).exists()
    assert "later session" not in as_scorer.get(season[0].url("desk")).text


def test_deleting_a_session_offers_it_too(as_scorer, club, season):
    set_club(club, uses_handicaps=True)
    night(club, 10)
    for session in season[:2]:  # two results are too few for a rating
        page = as_scorer.post(session.url("delete-session"), follow=True).text
    assert "Update the handicaps" in page


def test_one_pass_gives_what_the_desk_gives_each_session(club):
    played = [(1, 450), (2, -50), (2, 410), (3, 420), (5, -50), (4, 450), (6, 410)]
    sessions = [night(club, day, score) for day, score in played]
    set_club(club, uses_handicaps=True, handicap_sessions=2)
    assert bring_up_to_date(stored(club), None, [Lack.HANDICAPS]) == len(played)
    for session in sessions:
        at_once = handicaps(session)
        rework_handicaps(session, None)
        assert handicaps(session) == at_once


def test_a_new_scale_beside_a_change_of_places_is_still_a_correction(club):
    session = night(club, 1, winners=2)
    session.stored_rules |= {"masterpoints": "acbl", "winners": 1}
    session.save()
    assert session.changes.first().is_correction
