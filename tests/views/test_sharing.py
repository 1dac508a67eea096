"""What a chat shows under a link."""

import html
import re

from scoring.actions.identity import set_badge
from scoring.actions.pairs import name_pairs
from scoring.actions.sessions import publish, unpublish
from scoring.formats.badge import read_badge
from tests.desk import type_scores
from tests.pictures import opened, plain


def shared(client, address):
    tags = re.findall(r'property="og:(\w+)" content="([^"]*)"', client.get(address).text)
    return {name: html.unescape(words) for name, words in tags}


def name_the_winners(howell, first):
    pair = howell.pairs.get(number=9).pk
    name_pairs(howell, None, {(pair, "first_player"): first, (pair, "second_player"): "Finn Reed"})


def test_a_ranking_shows_its_title_and_winners(client, howell):
    name_the_winners(howell, 'Ada "Bee" Birch')
    tags = shared(client, howell.get_absolute_url())
    assert tags["title"] == f"{howell.title}, {howell.date.day} {howell.date:%B %Y}"
    assert tags["description"] == 'Won by Ada "Bee" Birch & Finn Reed, 72.50%.'


def test_a_scorecard_shows_its_pair(client, howell):
    name_the_winners(howell, "Ada Birch")
    tags = shared(client, howell.url("scorecard", "9"))
    assert tags["title"].startswith(f"Ada Birch & Finn Reed: {howell.title}")
    assert tags["description"].startswith(f"72.50%, place 1 of {howell.pairs.count()}. Won by")


def test_a_tie_is_shared(client, mitchell):
    type_scores(mitchell, 1, [450, 420])
    publish(mitchell, None)
    words = shared(client, mitchell.get_absolute_url())["description"]
    assert re.fullmatch(r"Shared by Pair 1 and Pair \d+, [\d.]+%\.", words)


def test_a_tied_pairs_scorecard_says_so(client, mitchell):
    type_scores(mitchell, 1, [450, 420])
    publish(mitchell, None)
    assert ", place 1= of " in shared(client, mitchell.url("scorecard", "1"))["description"]


def test_a_hidden_name_stays_hidden(client, as_director, howell):
    name_the_winners(howell, "Ada Birch")
    player = howell.club.players.get(name="Ada Birch")
    player.hidden = True
    player.save()
    for visitor in (client, as_director):
        words = shared(visitor, howell.get_absolute_url())["description"]
        assert words == "Won by Name withheld & Finn Reed, 72.50%."


def test_a_draft_gives_nothing(client, as_director, howell):
    unpublish(howell, None)
    assert shared(client, howell.get_absolute_url()) == {}
    assert shared(as_director, howell.get_absolute_url()) == {}


def test_the_picture_is_the_badge_at_a_full_address(client, howell):
    assert "image" not in shared(client, howell.get_absolute_url())
    set_badge(howell.club, read_badge(plain()))
    address = shared(client, howell.get_absolute_url())["image"]
    assert address.startswith("http://testserver/")
    assert opened(client.get(address).content).format == "PNG"
