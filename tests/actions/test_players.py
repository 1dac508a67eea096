import pytest

from scoring.actions.players import Roll
from scoring.bridge.facts import Person


@pytest.fixture
def ada(club):
    return club.players.create(name="Ada Birch", national_number="900001")


def test_a_number_finds_a_player_whose_name_has_changed(club, ada):
    roll = Roll(club)
    assert roll.match(Person("Ada Reed", "0900001")) == ada
    assert "has the number of Ada Birch" in roll.notes[0]


def test_a_name_finds_a_player_in_any_letter_case(club, ada):
    assert Roll(club).match(Person("ADA  BIRCH")) == ada


@pytest.mark.parametrize("person", [Person("Ada Birch", "900002"), Person("A. Birch")])
def test_nobody_is_merged_on_a_guess(club, ada, person):
    assert Roll(club).match(person) != ada


def test_a_name_that_two_players_share_matches_neither(club, ada):
    other = club.players.create(name="Ada Birch")
    assert Roll(club).match(Person("Ada Birch")) not in (ada, other)


@pytest.mark.parametrize("number", ["0", "000000", "900009"])
def test_people_in_one_file_with_one_number_stay_two_people(club, number):
    roll = Roll(club)
    assert roll.match(Person("Kit Alder", number)) != roll.match(Person("Pia Maple", number))


def test_a_mistyped_number_does_not_credit_a_stranger(club, ada):
    roll = Roll(club)
    player = roll.match(Person("Kit Alder", "900001"))
    assert (player.name, player.national_number) == ("Kit Alder", "")
    assert "same number as Ada Birch" in roll.notes[0]
