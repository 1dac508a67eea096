"""Sorting and paging, which every list shares."""

import datetime
import html
import re
from urllib.parse import urljoin

import pytest

from scoring.actions.pairs import name_pairs
from scoring.actions.player_details import set_hidden
from scoring.bridge.rules import Scheme
from tests.cast import import_worked
from tests.pages import table_rows, text_of
from tests.season import play

MARCH = datetime.date(2025, 3, 4)
CLUB = "/clubs/riverside/"
ROSTER = f"{CLUB}settings/players/"


def names(response, column=0):
    return [row[column] for row in table_rows(response)[1:]]


def follow(client, response, words):
    link = re.search(rf'<a [^>]*href="([^"]*)">{words}', response.text)[1]
    return client.get(urljoin(response.request["PATH_INFO"], html.unescape(link)))


@pytest.fixture
def sixty(club):
    for number in range(60):
        club.players.create(name=f"Player {number:02}")
    club.players.create(name="Ada Birch")


def test_a_heading_sorts_the_whole_list_and_says_so(as_scorer, club, sixty):
    play(club, "2025-03-04", {1: "Player 59"})
    page = as_scorer.get(ROSTER)
    assert re.findall(r'aria-sort="(\w+)"><a [^>]*>(\w+)', page.text) == [("ascending", "Name")]
    page = follow(as_scorer, page, "Sessions")
    assert names(page)[:2] == ["Player 59", "Ada Birch"]
    assert re.findall(r'aria-sort="(\w+)"><a [^>]*>(\w+)', page.text) == [
        ("descending", "Sessions")
    ]
    assert names(follow(as_scorer, page, "Last played"))[0] == "Player 59"


def test_the_filter_and_the_order_last_from_page_to_page(as_scorer, sixty):
    page = follow(as_scorer, as_scorer.get(ROSTER, {"name": "player", "page": 2}), "Name")
    assert names(page)[0] == "Player 59"
    assert names(follow(as_scorer, page, "Next")) == [f"Player 0{n}" for n in range(9, -1, -1)]


def test_a_numbers_holder_comes_before_names_that_contain_it(as_scorer, club, sixty):
    club.players.create(name="Zoe Ash", club_number="5")
    page = as_scorer.get(ROSTER, {"name": "5"})
    assert names(page)[0].startswith("Zoe Ash")
    assert names(follow(as_scorer, page, "Name"))[0] == "Player 05"


@pytest.mark.parametrize(
    ("query", "page"),
    [
        ("page=x", 1),
        ("page=99", 2),
        ("page=0", 2),
        ("per_page=0", 1),
        ("sort=", 1),
        ("sort=--name", 1),
        ("sort=player.hidden", 1),
        ("sort=name,sessions", 1),
    ],
)
def test_a_strange_query_gets_a_page_in_the_usual_order(as_scorer, sixty, query, page):
    response = as_scorer.get(f"{ROSTER}?{query}")
    assert f"Page {page} of 2" in text_of(response)
    assert names(response)[0] == ("Ada Birch" if page == 1 else "Player 49")


def test_a_column_with_no_order_is_not_sorted_by(client, club):
    play(club, "2025-03-04", {1: "Zoe Ash & Émile Zola"})
    assert names(client.get(f"{CLUB}players/?sort=-me")) == ["Émile Zola", "Zoe Ash"]


@pytest.mark.parametrize("hidden", ["Aaron Abel", "Zed Zulu"])
def test_a_hidden_name_sorts_as_it_is_shown(client, club, hidden):
    session = import_worked(club, "tuesday-howell.csv", date=MARCH, masterpoints=Scheme.EBU)
    ahead = session.standings.order_by("position")
    seats = [(ahead[0].pair_id, "first_player"), (ahead[0].pair_id, "second_player")]
    seats.append((ahead[1].pair_id, "first_player"))
    name_pairs(session, None, dict(zip(seats, [hidden, "Pat Quince", "Kit Alder"], strict=True)))
    set_hidden(club.players.get(name=hidden), True)
    ladder = club.ladders.create(name="A", first_date="2025-03-01", last_date="2025-03-31")
    for address, column in ((f"{CLUB}masterpoints/", 0), (ladder.get_absolute_url(), 1)):
        listed = names(client.get(address, {"sort": "name"}), column)
        assert [name.split()[0] for name in listed] == ["Kit", "Name", "Pat"]
    assert not table_rows(client.get(f"{CLUB}players/", {"name": hidden}))


def test_a_players_results_sort_by_score_within_their_dates(client, club):
    for day, pair in ((4, 1), (11, 4), (18, 7), (25, 6)):
        play(club, f"2025-03-{day:02}", {pair: "Ada Birch"})
    address = f"{CLUB}players/{club.players.get().pk}/?last_day=2025-03-20"
    page = follow(client, client.get(address), "Score")
    assert [name.split()[0] for name in names(page)] == ["11", "4", "18"]
