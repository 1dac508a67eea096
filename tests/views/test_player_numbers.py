"""A player's two numbers and former names, on the staff's pages."""

import pytest
from django.urls import reverse

from tests.cast import import_worked
from tests.pages import text_of


@pytest.fixture
def ada(club):
    return club.players.create(name="Ada Birch", national_number="900001", club_number="7")


def at(page, *args):
    return reverse(page, args=["riverside", *args])


def type_name(browser, club, typed):
    session = import_worked(club, "seven-tables-one-board.csv")
    pair = session.pairs.first()
    page = browser.post(session.url("names"), {f"first_player_{pair.pk}": typed}, follow=True)
    return session.pairs.get(pk=pair.pk).first_player, text_of(page)


@pytest.mark.parametrize(("number", "warns"), [("900002", True), ("", False)])
def test_merging_warns_of_different_numbers(club, ada, as_director, number, warns):
    other = club.players.create(name="A Birch", national_number=number)
    page = as_director.get(at("merge-player", ada.pk), {"with": other.pk})
    assert ("different numbers" in page.text) == warns


def test_a_form_with_no_club_number_keeps_it(club, ada, as_scorer):
    as_scorer.post(at("edit-player", ada.pk), {"name": "Ada Reed", "national_number": "900001"})
    assert club.players.get(name="Ada Reed").club_number == "7"


def test_two_players_cannot_share_a_club_number(ada, as_scorer):
    page = as_scorer.post(at("new-player"), {"name": "Al Fox", "club_number": "07"})
    assert "Ada Birch has that number" in page.context["form"].errors["club_number"][0]


@pytest.mark.parametrize("typed", ["7", "900001", "Birch, Ada"])
def test_the_names_form_takes_either_number_or_a_reversed_name(club, ada, as_scorer, typed):
    assert type_name(as_scorer, club, typed)[0] == ada


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [("Al Fox, Jo Lee", "one player in each box"), ("Name withheld", "Give the real name")],
)
def test_the_names_form_refuses_what_is_not_one_person(club, as_scorer, typed, refusal):
    assert refusal in type_name(as_scorer, club, typed)[1]


def test_a_typed_name_like_a_hidden_one_is_hidden_and_the_page_says_so(club, ada, as_scorer):
    club.players.update(hidden=True)
    player, page = type_name(as_scorer, club, "Ada Brich")
    assert player.hidden
    assert "so is hidden too" in page
