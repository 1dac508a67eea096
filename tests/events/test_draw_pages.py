import pytest

from scoring.actions.attendance import leave_early
from scoring.actions.events.entrants import remove_entrant
from scoring.actions.live.play import go_live
from scoring.bridge.night import Missed
from tests.events.nights import (
    draw_next_round,
    enter,
    name_everybody,
    play_round,
    start_swiss_pairs,
    start_swiss_teams,
)
from tests.page_forms import open_form
from tests.pages import pdf_text, table_rows, text_of


@pytest.fixture
def swiss(club):
    play_round(session := start_swiss_teams(club, 5), 1)
    return session


def press(client, session, button, **typed):
    response = open_form(client, session.url("make-draw"), button).send(button, **typed)
    return text_of(client.get(response.url) if response.status_code == 302 else response)


def test_the_players_see_a_draw_only_once_it_is_shown(swiss, as_scorer, client):
    assert client.get(swiss.url("draw")).status_code == 404
    go_live(swiss, None)
    before = client.get(swiss.url("draw")).text
    assert "Team 1" in press(as_scorer, swiss, "Draw round 2")
    assert client.get(swiss.url("draw")).text == before
    assert client.get(swiss.url("draw-round", 2)).url == swiss.url("draw")
    assert "Round 2 is shown." in press(as_scorer, swiss, "Show round 2")
    assert table_rows(client.get(swiss.url("draw")))[1:5] == [
        ["1", "1 NS 3 EW", "3", "3–4"],
        ["2", "2 NS 5 EW", "5", "3–4"],
        ["3", "3 NS 1 EW", "1", "3–4"],
        ["4", "Bye"],
    ]


def test_a_swap_warns_of_a_rematch_and_of_a_second_bye(swiss, as_scorer):
    press(as_scorer, swiss, "Draw round 2")
    assert "two different teams" in press(as_scorer, swiss, "Swap", one=1, other=1)
    assert "1 v 2 is a rematch of round 1." in press(as_scorer, swiss, "Swap", one=2, other=3)
    assert "Team 5 had a bye in round 1 too." in press(as_scorer, swiss, "Swap", one=4, other=5)


def test_the_director_may_choose_a_triangle(club, as_scorer):
    press(as_scorer, session := start_swiss_teams(club, 5), "Change it")
    assert "Short triangle Team 3" in press(as_scorer, session, "Draw in order", odd="short")
    press(as_scorer, session, "Show round 1")
    page = text_of(as_scorer.get(session.url("draw")))
    assert "Team 3’s North-South play team 5 first, then team 4." in page


def test_a_bad_typed_draw_keeps_the_typing(swiss, as_scorer):
    press(as_scorer, swiss, "Draw round 2")
    page = press(as_scorer, swiss, "Use this draw", typed="1 v 4, 2 v 3")
    assert "1 v 4, 2 v 3 Team 5 is left out." in page


def test_an_unfinished_match_needs_a_plain_choice(club, as_scorer):
    enter(session := start_swiss_teams(club, 4), 1, 1, "420")
    assert "choose to draw without its points" in press(as_scorer, session, "Draw round 2")
    page = press(as_scorer, session, "Draw round 2", despite_unfinished="on")
    assert "count for nothing in the totals. Round 1, 1 v 2: It is incomplete" in page


def test_a_proposal_says_when_its_totals_have_changed(swiss, as_scorer):
    assert "have changed" not in press(as_scorer, swiss, "Draw round 2")
    showing = open_form(as_scorer, swiss.url("make-draw"), "Show")
    enter(swiss, 1, 2, "1520")
    page = text_of(showing.send("Show"))
    assert "Nothing was done" in page
    assert "The totals have changed since this was drawn" in page
    assert "have changed" not in press(as_scorer, swiss, "Draw again")


def test_two_directors_make_one_round(swiss, as_scorer, as_director):
    address = swiss.url("make-draw")
    for button in ("Draw round 2", "Show round 2"):
        first, second = (open_form(each, address, button) for each in (as_scorer, as_director))
        assert first.send(button).status_code == 302
        assert "Nothing was done" in text_of(second.send(button))
    assert (swiss.fixtures.count(), swiss.rows.count()) == (6, 16)


def test_a_round_behind_the_players_see_the_round_in_play(club, as_scorer):
    draw_next_round(session := start_swiss_pairs(club, 4, lagged_draw=True))
    assert "round 1 of 3" in text_of(as_scorer.get(session.url("draw")))
    play_round(session, 1)
    assert "round 2 of 3" in text_of(as_scorer.get(session.url("draw")))


def test_the_sheet_withholds_a_hidden_name(swiss, as_scorer):
    name_everybody(swiss, each=1)
    swiss.club.players.filter(name="Ann Baker").update(hidden=True)
    text = pdf_text(as_scorer.get(swiss.url("draw-sheet", 1)))
    assert "3 Ann Cole 3 NS 4 EW 4 Ann Dunn 1–2" in text
    assert "Baker" not in text


def test_only_a_swiss_has_a_draw(mitchell, as_scorer):
    page = as_scorer.get(mitchell.url("make-draw"), follow=True)
    assert "only a Swiss has a draw" in text_of(page)


def test_a_removal_can_leave_two_byes(club, as_scorer):
    session = start_swiss_teams(club, 7)
    remove_entrant(session.entrants.get(number=1), None)
    assert "Bye Team 7 Bye Team 2" in text_of(as_scorer.get(session.url("make-draw")))


def test_a_side_that_leaves_after_the_draw_is_pointed_out(swiss, as_scorer):
    draw_next_round(swiss)
    leave_early(swiss.entrants.get(number=4), None, 2, Missed.SIT_OUT)
    assert "Team 4 is absent, but is in" in text_of(as_scorer.get(swiss.url("make-draw")))
    press(as_scorer, swiss, "Change it")
    press(as_scorer, swiss, "Draw again")
    assert "but is in" not in press(as_scorer, swiss, "Show round 2")
