"""The latest night, the ladders' leaders and the archive."""

import datetime
import re

import pytest

from scoring.actions.player_details import set_hidden
from scoring.actions.sessions import change_details, delete_session
from scoring.forms import archive
from scoring.queries import ladder_leaders
from scoring.views import club as views
from tests.cast import import_text
from tests.pages import text_of
from tests.season import play

CLUB = "/clubs/riverside/"
ADA_FINN = "Ada Birch & Finn Reed"


def section(response, name):
    found = re.findall(rf'<section class="[^"]*\b{name}\b.*?</section>', response.text, re.DOTALL)
    return text_of(" ".join(found))


def days(response):
    return re.findall(r'<time datetime="(.*?)"', response.text)


def choices(response, name):
    select = re.search(rf'<select name="{name}".*?</select>', response.text, re.DOTALL)[0]
    return re.findall(r">([^<]+)</option>", select)


def retitle(session, title):
    change_details(session, None, title=title, date=session.date, rules=session.rules)


def test_the_latest_night_is_the_last_one_published_even_for_staff(as_scorer, club):
    play(club, "2025-03-11", {4: ADA_FINN})
    play(club, "2025-03-04", {4: "Kit Alder"})
    play(club, "2025-03-18", {4: "Mo Larch"}, publish=False)
    card = section(as_scorer.get(CLUB), "latest")
    assert f"Tuesday 11 March 2025 · 14 pairs 1= {ADA_FINN} 100.00%" in card


def test_each_of_two_lists_has_its_leaders(client, club):
    import_text(club, "board,ns,ew,score\n1,1,1,420\n1,2,2,450\n2,1,2,90\n2,2,1,90")
    assert "North-South 1 Pair 2NS 75.00% 2 Pair 1NS 25.00% East-West 1 Pair 1EW 75.00%" in section(
        client.get(CLUB), "latest"
    )


def test_a_hidden_leader_has_no_name_or_id(client, club):
    play(club, "2025-03-04", {4: "Ada Birch"})
    club.ladders.create(name="Spring", first_date="2025-03-01", last_date="2025-03-31")
    assert "Birch" in client.get(CLUB).text
    set_hidden(club.players.get(), True)
    page = client.get(CLUB).text
    assert "Birch" not in page
    assert not re.search(r'data-(players|you)="\d', page)


def test_ladder_leaders_are_kept_until_a_result_changes(client, club, monkeypatch):
    club.ladders.create(name="Spring", first_date="2025-03-01", last_date="2025-03-31")
    play(club, "2025-03-04", {1: "Ada Birch"})
    client.get(CLUB)
    with monkeypatch.context() as patch:
        patch.delattr(ladder_leaders, "ladder_summary")
        assert "1 Ada Birch 50.00%" in section(client.get(CLUB), "ladder-card")
    play(club, "2025-03-11", {4: "Finn Reed"})
    assert "1 Finn Reed 100.00% 2 Ada Birch 50.00%" in section(client.get(CLUB), "ladder-card")


def test_a_finished_ladder_gives_way_to_one_that_is_running(client, club):
    club.ladders.create(name="Winter", first_date="2025-01-01", last_date="2025-02-28")
    club.ladders.create(name="Summer", first_date="2025-06-01", last_date="2025-08-31")
    play(club, "2025-02-04", {1: "Ada Birch"})
    play(club, "2025-03-04", {1: "Ada Birch"})
    assert "Winter" in section(client.get(CLUB), "ladder-card")
    play(club, "2025-06-03", {1: "Ada Birch"})
    cards = section(client.get(CLUB), "ladder-card")
    assert "Summer" in cards
    assert "Winter" not in cards


@pytest.fixture
def history(club):
    play(club, "2024-12-31", {})
    retitle(play(club, "2025-01-03", {}), "Friday Gentle")
    play(club, "2025-01-07", {})
    retitle(play(club, "2023-05-01", {}, publish=False), "Secret Cup")


def test_the_archive_goes_by_month(client, history):
    months = re.findall(r'class="eyebrow">(\w+ \d{4})<', client.get(CLUB).text)
    assert months == ["January 2025", "December 2024"]


def test_the_filter_offers_only_what_is_published(client, history):
    page = client.get(CLUB)
    assert choices(page, "event") == ["All events", "Friday Gentle", "Tuesday Pairs"]
    assert choices(page, "weekday") == ["Any day", "Tuesday", "Friday"]
    assert choices(page, "year") == ["Any year", "2025", "2024"]


def test_the_filter_follows_a_new_title_and_a_deletion(client, club, history):
    client.get(CLUB)
    retitle(club.sessions.get(title="Friday Gentle"), "Friday Pairs")
    assert "Friday Pairs" in choices(client.get(CLUB), "event")
    delete_session(club.sessions.get(date=datetime.date(2024, 12, 31)), None)
    assert 'name="year"' not in client.get(CLUB).text


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("event=Friday+Gentle", ["2025-01-03"]),
        ("weekday=2", ["2025-01-07", "2024-12-31"]),
        ("year=2025", ["2025-01-07", "2025-01-03"]),
        ("event=&weekday=2&year=2024", ["2024-12-31"]),
    ],
)
def test_the_filter_narrows_the_archive(client, history, query, found):
    assert days(client.get(f"{CLUB}?{query}")) == found


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("weekday=5&year=2024", "No session matches all of these."),
        ("year=soon", "No published session has that year."),
        ("year=99999999999", "No published session has that year."),
        ("weekday=8", "No published session has that weekday."),
        ("event=Secret+Cup", "No published session has that event."),
    ],
)
def test_a_filter_that_finds_nothing_says_why(client, history, query, words):
    assert words in text_of(client.get(f"{CLUB}?{query}"))


def test_the_filter_lasts_from_page_to_page(client, history, monkeypatch):
    monkeypatch.setattr(views, "SESSIONS_A_PAGE", 1)
    assert 'href="?weekday=2&amp;page=2"' in client.get(CLUB, {"weekday": 2}).text
    assert days(client.get(CLUB, {"weekday": 2, "page": 2})) == ["2024-12-31"]


def test_an_event_too_rare_to_be_offered_keeps_its_address(client, history, monkeypatch):
    monkeypatch.setattr(archive, "MOST_EVENTS", 1)
    assert 'name="event"' not in client.get(CLUB).text
    assert days(client.get(CLUB, {"event": "Friday Gentle"})) == ["2025-01-03"]


def test_the_list_of_clubs_dates_each_ones_latest_published_result(client, club, outsider):
    play(club, "2025-03-04", {})
    play(club, "2025-03-11", {}, publish=False)
    assert "Latest result 4 March 2025" in text_of(client.get("/"))


def test_a_shared_link_names_the_leaders(client, club):
    ladder = club.ladders.create(name="Spring", first_date="2025-03-01", last_date="2025-03-31")
    play(club, "2025-03-04", {4: "Ada Birch", 1: "Kit Alder"})
    shared = 'og:description" content="'
    assert f"{shared}Latest: Tuesday Pairs, 4 March 2025. First: Ada Birch" in client.get(CLUB).text
    assert f"{shared}1 Ada Birch. 2 Kit Alder." in client.get(ladder.get_absolute_url()).text
