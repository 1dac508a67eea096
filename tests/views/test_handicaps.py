import datetime
from fractions import Fraction

import pytest

from scoring.actions.doubts import accept_all_and_publish
from scoring.actions.handicaps import type_handicaps
from scoring.actions.pairs import name_pairs
from scoring.actions.sessions import delete_session, publish, unpublish
from scoring.actions.undo import undo
from scoring.bridge.rules import Method, Scheme
from scoring.models import Club
from scoring.queries.check import check_of
from tests.cast import import_text
from tests.pages import pdf_pages, pdf_text, table_rows, text_of
from tests.printing.test_sheets import full_house
from tests.views.test_club_setup import SETTINGS

# Pairs 1, 2 and 3 score 100%, 50% and 0%.
NIGHT = """board,ns,ew,score,ns names
1,1,4,{},Ada Birch & Finn Reed
1,2,5,420,Cy Ash & Di Elm
1,3,6,400,Ed Oak & Flo Yew
"""


def night(club, day, score=450, **options):
    return import_text(club, NIGHT.format(score), date=datetime.date(2025, 3, day), **options)


def handicaps(session):
    return [pair.handicap for pair in session.pairs.order_by("number")[:4]]


def set_club(club, **values):
    Club.objects.filter(pk=club.pk).update(**values)


def rename(session):
    """Pair 1 becomes Ada, rated 100, and a newcomer."""
    name_pairs(session, None, {(session.pairs.get(number=1).pk, "second_player"): "New Comer"})


@pytest.fixture
def rated(club):
    for day in (1, 2, 3):
        night(club, day)
    set_club(club, uses_handicaps=True, handicap_strength=10)
    return club


@pytest.mark.parametrize("route", ["import", "publish", "accept all"])
def test_every_way_of_publishing_stores_them(rated, route):
    session = night(rated, 10, publish=route == "import")
    if route == "publish":
        publish(session, None)
    elif route == "accept all":
        accept_all_and_publish(session, None, check_of(session).fingerprint)
    assert handicaps(session) == [-5, 0, 5, 0]


def test_only_earlier_published_matchpoints_count(rated):
    night(rated, 4, -50, publish=False)
    delete_session(night(rated, 5, -50), None)
    at_imps = night(rated, 6, -50, method=Method.BUTLER)
    night(rated, 11, -50)
    assert handicaps(night(rated, 10)) == [-5, 0, 5, 0]
    assert handicaps(at_imps) == [None] * 4


def test_they_stand_until_the_desk_works_them_out_again(rated, as_scorer, client):
    session = night(rated, 10)
    night(rated, 4, -50)  # the ratings become 75, 62.5 and 12.5
    set_club(rated, handicap_strength=20)
    unpublish(session, None)
    publish(session, None)
    assert handicaps(session) == [-5, 0, 5, 0]
    as_scorer.post(session.url("rework-handicaps"))
    assert handicaps(session) == [-5, -2.5, 7.5, 0]
    assert "Pair 3: handicap +5.00 → +7.50" in text_of(as_scorer.get(session.url("history")))
    assert not session.changes.filter(is_correction=True).exists()
    undo(session, None, session.changes.first().revision)
    assert handicaps(session) == [-5, 0, 5, 0]
    page = client.get(session.url("ranking"), {"view": "handicap"})
    assert "A handicap is 10% of" in page.text


def test_new_names_use_the_sessions_own_method_and_undo_still_works(rated):
    session = night(rated, 10, publish=False)
    publish(session, None)
    set_club(rated, handicap_strength=100)
    rename(session)
    assert handicaps(session) == [-2.5, 0, 5, 0]
    undo(session, None, 2)  # the publishing
    assert handicaps(session) == [None] * 4


def test_undoing_names_from_the_draft_moves_the_handicap(rated):
    session = night(rated, 10, publish=False)
    rename(session)
    publish(session, None)
    undo(session, None, 2)
    assert handicaps(session) == [-5, 0, 5, 0]


def test_the_page_the_sheet_and_the_json_show_them(rated, client):
    session = night(rated, 10, winners=1)
    page = client.get(session.url("ranking"), {"view": "handicap"})
    row = next(row for row in table_rows(page) if "Ada" in str(row))
    assert [row[0], *row[-2:]] == ["2", "−5.00", "95.00%"]
    sheet = pdf_text(client.get(session.url("sheet", "ranking")))
    assert "−5.00 95.00% 2" in sheet
    assert "a par of 50%" in sheet
    first = client.get(session.url("results-json")).json()["pairs"][0]
    assert (first["handicap"], first["net_percent"], first["net_place"]) == (-5, 95, 2)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_forty_pairs_fit_one_page_with_every_column(client, club, as_scorer, paper):
    set_club(club, uses_handicaps=True, paper=paper)
    session = full_house(club, 20, 2)
    session.stored_rules |= {"masterpoints": Scheme.ACBL.value}
    session.refresh_from_db(fields=["stored_handicap_method"])
    session.save()
    type_handicaps(session, None, {session.pairs.first().pk: Fraction(2)})  # a longer footnote
    (page,) = pdf_pages(client.get(session.url("sheet", "ranking")))
    assert all(words in page.extract_text() for words in ("1.50", "Handicap", "a par of 50%"))


def test_settings_are_checked_and_kept_when_not_sent(club, as_director):
    address, usual = "/clubs/riverside/settings/", SETTINGS | {"preset": "hand"}
    chosen = {"uses_handicaps": "True", "handicap_par": 55, "correction_days": 0}
    as_director.post(address, usual | chosen | {"masterpoints": "abf"})
    assert "from 1 to 100" in as_director.post(address, usual | {"handicap_sessions": 0}).text
    assert as_director.post(address, usual).status_code == 302
    club.refresh_from_db()
    assert (club.uses_handicaps, club.handicap_par, club.correction_days) == (True, 55, 0)
    assert (club.rules.masterpoints, club.rules.preset) == ("abf", "hand")
    as_director.post(address, usual | {"uses_handicaps": "False"})
    assert not Club.objects.get().uses_handicaps
