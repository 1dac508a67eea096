"""The names page with no script, its search, and last week's pairs."""

import pytest

from scoring.actions.sections import NoMovement
from scoring.actions.sessions import delete_session, start_session
from scoring.actions.undo import undo
from scoring.bridge.rules import Rules
from scoring.models import editing
from scoring.queries.names.search import PlayerSearch, name_and_number
from tests.cast import TUESDAY
from tests.page_forms import forms_in, open_form
from tests.pages import text_of
from tests.regulars import night, seated

ADA, ZOE, KIT = (
    ("Ada Birch", "Finn Reed"),
    ("Zoë O’Dell", "Els van der Berg"),
    ("Kit Fox", "Al Day"),
)
NOBODY = ("", "")


@pytest.fixture
def tonight(club):
    return night(club, 0, tables=3)


def first_box(session, number=1):
    return f"first_player_{session.pairs.get(number=number).pk}"


def found(session, typed, **around):
    """A star marks those that Enter may take."""
    matches = PlayerSearch(session).matches(typed, **around)
    return ["*" * is_safe + player.name for player, is_safe in matches]


def id_of(club, name):
    return club.players.get(name=name).pk


@pytest.mark.parametrize("typed", ["zoe", "ODE", "o'd", "zo", "z o", "zod", "odell, z", "Z.O’Dell"])
def test_ways_to_type_a_name(club, tonight, typed):
    night(club, 7, [ADA, ZOE])
    assert found(tonight, typed) == ["*Zoë O’Dell"]


def test_this_events_regulars_come_before_those_of_another(club, tonight):
    night(club, 14, [("Mary Stone", "Al Day")])
    for days_ago in (2, 5, 9):
        night(club, days_ago, [("Mark Shaw", "Kit Fox")], "Teams")
    club.players.create(name="Mabel Scott")
    assert found(tonight, "ma") == ["*Mary Stone", "*Mark Shaw", "*Mabel Scott"]


def test_a_regular_session_outlasts_a_change_of_title_and_day(club, tonight):
    regular = club.regular_sessions.create(name="Pairs", weekday=2)
    night(club, 7, [("Mark Shaw", "Kit Fox")], "Lessons")
    for session in (tonight, night(club, 8, [("Mary Stone", "Al Day")], "The Cup")):
        with editing(session, None, "Linked") as edit:
            edit.session.regular = regular
            edit.session.save()
    tonight.refresh_from_db()
    assert found(tonight, "ma")[0] == "*Mary Stone"


def test_a_new_partnership_overtakes_an_old_one(club, tonight):
    for weeks, partner in enumerate(["Al Day"] * 3 + ["Finn Reed"] * 3, 1):
        night(club, 7 * weeks, [("Ada Birch", partner)])
    ada = id_of(club, "Ada Birch")
    assert found(tonight, "", partner=ada, seated={ada}) == ["*Al Day", "*Finn Reed"]


def test_a_whole_name_never_gives_way_to_a_longer_one(club, tonight):
    night(club, 7, [("Ann Leeson", "Al Day")])
    ann = club.players.create(name="Ann Lee")
    assert found(tonight, "ann lee")[0] == "*Ann Lee"
    assert found(tonight, "ann lee", seated={ann.pk})[0] == "Ann Lee"


def test_a_misspelling_is_offered_and_part_of_a_number_is_not(club, tonight):
    club.players.create(name="Ada Birch", club_number="123")
    assert found(tonight, "Ada Brich") == ["Ada Birch"]
    assert found(tonight, "12") == []
    assert found(tonight, "123") == ["*Ada Birch"]


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("Jo Lee 412345", ("Jo Lee", "412345")),
        ("Jo Lee (K123456)", ("Jo Lee", "K123456")),
        ("412345 Jo Lee", ("Jo Lee", "412345")),
        ("Guest 2", ("Guest 2", "")),
        ("Player 1", ("Player 1", "")),
    ],
)
def test_a_number_is_no_part_of_a_name(typed, parts):
    assert name_and_number(typed) == parts


@pytest.mark.parametrize("asked", [{"q": "a" * 200}, {"seated": "1,x"}, {"partner": "x"}])
def test_a_bad_search_is_refused(as_scorer, tonight, asked):
    assert as_scorer.get(tonight.url("find-names"), asked).status_code == 400


def test_the_boxes_are_in_seating_order(as_scorer, tonight):
    pairs = as_scorer.get(tonight.url("names")).context["form"].pairs
    assert [pair.number for pair in pairs] == [1, 4, 2, 5, 3, 6]


def test_a_new_player_needs_a_tick_beside_that_very_name(as_scorer, tonight, club):
    box = first_box(tonight)
    asked = open_form(as_scorer, tonight.url("names")).send(**{box: "Jo Lee"})
    assert "Nobody in the club has this name" in text_of(asked)
    tick = {f"new-{box}": "new:Jo Lee", f"number-{box}": "412345"}
    assert tick[f"new-{box}"] in asked.text
    forms_in(asked)[0].send(**tick, **{box: "jo"})
    assert not club.players.exists()
    forms_in(asked)[0].send(**tick)
    assert [(p.name, p.national_number) for p in club.players.all()] == [("Jo Lee", "412345")]


def test_two_scorers_who_add_one_visitor_make_one_player(as_scorer, as_director, tonight, club):
    pages = [open_form(client, tonight.url("names")) for client in (as_scorer, as_director)]
    for number, page in enumerate(pages, 1):
        box = first_box(tonight, number)
        answer = page.send(**{box: "Jo Lee", f"new-{box}": "new:Jo Lee"})
    assert "Jo Lee is already in pair 1" in text_of(answer)
    assert club.players.count() == 1


def test_a_visitor_cannot_take_a_members_number(as_scorer, tonight, club):
    club.players.create(name="Ada Birch", national_number="412345")
    page = as_scorer.post(tonight.url("names"), {first_box(tonight): "Jo Lee 412345"})
    assert "Ada Birch has the number 412345" in text_of(page)


def test_namesakes_go_by_their_numbers(as_scorer, tonight, club):
    _, second = (club.players.create(name="Kit Fox", club_number=number) for number in "78")
    page = open_form(as_scorer, tonight.url("names"))
    refusal = text_of(page.send(**{first_box(tonight): "Kit Fox"}))
    assert "Kit Fox (no. 7) or Kit Fox (no. 8)" in refusal
    page.send(**{first_box(tonight): "Kit Fox (no. 8)"})
    assert tonight.pairs.get(number=1).first_player == second


def repeat(client, session, **typed):
    answer = open_form(client, session.url("names"), "Same pairs").send("Same pairs", **typed)
    return text_of(client.get(answer.url))


def test_last_weeks_pairs_are_one_action_and_one_undo(as_scorer, club, tonight):
    night(club, 14, [KIT])
    night(club, 7, [ADA, ZOE])
    night(club, 2, [KIT], "Sunday Pairs")
    delete_session(night(club, 7, [KIT]), None)
    assert "Same pairs as last week" in as_scorer.get(tonight.url("names")).text
    said = repeat(as_scorer, tonight)
    assert seated(tonight)[:3] == [ADA, ZOE, NOBODY]
    assert "Filled in 2 pairs from Tuesday Pairs, 14 September." in said
    assert "Still to name: pair 4, pair 5, pair 3, pair 6." in said
    tonight.refresh_from_db()
    undo(tonight, None, tonight.revision)
    assert set(seated(tonight)) == {NOBODY}


def test_last_weeks_pairs_in_a_smaller_room(as_scorer, club):
    others = [(f"North {letter}", f"South {letter}") for letter in "XYZ"]
    night(club, 7, [ADA, ZOE, KIT, NOBODY[:0], *others], tables=5)
    session = night(club, 0, [("Cy Dunn", "Di Marsh")], tables=3)
    said = repeat(as_scorer, session)
    assert seated(session) == [("Cy Dunn", "Di Marsh"), ZOE, KIT, ADA, *others[:2]]
    assert "1 pair has a different number this time." in said
    assert "There was no room for North Z & South Z." in said


def test_last_weeks_pairs_fit_round_what_is_typed(as_scorer, club, tonight):
    night(club, 7, [ADA, ZOE])
    typed = {first_box(tonight, 3): "Finn Reed"}
    repeat(as_scorer, tonight, **typed)
    assert seated(tonight)[:3] == [NOBODY, ZOE, ADA[::-1]]
    assert "Nobody was copied" in repeat(as_scorer, tonight)


def test_last_weeks_pairs_from_a_stale_tab_replace_nobody(as_scorer, as_director, club, tonight):
    night(club, 7, [ADA])
    stale = open_form(as_scorer, tonight.url("names"), "Same pairs")
    as_director.post(tonight.url("names"), {first_box(tonight): "Cy Dunn"})
    stale.send("Same pairs")
    assert seated(tonight)[0] == ("Cy Dunn", "")
    assert ADA in seated(tonight)


def without_a_movement(club, numbered_apart=False):
    layout = NoMovement(2, numbered_apart)
    return start_session(
        club, None, title="Tuesday Pairs", date=TUESDAY, rules=Rules(), layout=layout
    )


def test_last_weeks_pairs_come_into_a_session_that_has_none(as_scorer, club):
    night(club, 7, [ADA, (), ZOE])
    session = without_a_movement(club)
    assert "Added 2 pairs from Tuesday Pairs, 14 September." in repeat(as_scorer, session)
    assert seated(session) == [ADA, ZOE]
    assert sorted(session.pairs.values_list("number", flat=True)) == [1, 3]
    session.refresh_from_db()
    undo(session, None, session.revision)
    assert not session.pairs.exists()


def test_last_weeks_pairs_are_added_once_from_two_tabs(as_scorer, as_director, club):
    night(club, 7, [ADA, ZOE])
    session = without_a_movement(club)
    stale = open_form(as_director, session.url("names"), "Same pairs")
    repeat(as_scorer, session)
    stale.send("Same pairs")
    assert seated(session) == [ADA, ZOE]


def test_pairs_numbered_another_way_are_not_offered_to_an_empty_session(as_scorer, club):
    night(club, 7, [ADA])
    session = without_a_movement(club, numbered_apart=True)
    assert "Same pairs" not in as_scorer.get(session.url("names")).text
