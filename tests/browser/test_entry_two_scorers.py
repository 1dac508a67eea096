"""Nothing that arrives from another scorer changes what the next key means."""

import pytest
from playwright.sync_api import expect

from scoring.actions.sections import NoMovement
from scoring.actions.sessions import start_session
from scoring.bridge.rules import Rules
from scoring.models import editing
from tests.browser.scoring_desk import (
    all_saved,
    keys,
    line,
    open_board,
    other_saves,
    refresh,
    scores,
)
from tests.cast import TUESDAY


def choose(page, place, choice):
    line(page, place).get_by_role("button", name=choice).click()


def test_dittos_repeat_my_score_over_one_that_has_arrived(page, mitchell):
    open_board(page, mitchell, 4)
    keys(page, "620⏎")
    other_saves(mitchell, 4, 2, "650")
    refresh(page)
    expect(line(page, 2).locator(".text")).to_have_value("650")
    keys(page, "⏎⏎")
    expect(line(page, 2)).to_contain_text("650. You typed")
    expect(line(page, 3).locator(".state")).to_have_text("✓ saved")
    keys(page, "↑↑680⏎")  # typing on the line again settles nothing
    expect(line(page, 2).locator(".note")).to_contain_text("680.")
    assert scores(mitchell, 4)[:3] == [620, 650, 620]


@pytest.mark.parametrize("typed", ["1⏎2⏎110⏎3⏎4⏎120⏎", "c110⏎120⏎"])
def test_the_same_pairs_with_other_scores_offer_a_choice(page, unmoved, typed):
    open_board(page, unmoved)
    keys(page, "1⏎2⏎90⏎3⏎4⏎90⏎⏎")
    other_saves(unmoved, 2, 3, "140", ew=4)
    other_saves(unmoved, 2, 1, "130", ew=2)
    refresh(page)
    keys(page, typed)
    expect(page.locator("#saving")).to_have_text("! 2 lines not saved")
    choose(page, 1, "Keep mine")
    choose(page, 2, "Keep theirs")
    all_saved(page)
    assert scores(unmoved, 2) == [110, 140]
    expect(page.locator("#lines .ns-score")).to_have_text(["110", "140", ""])


def test_one_pair_in_common_offers_a_choice(page, unmoved):
    open_board(page, unmoved)
    other_saves(unmoved, 1, 1, "130", ew=4)
    keys(page, "1⏎2⏎110⏎")
    expect(line(page, 1)).to_contain_text("Someone else has saved 1 v 4, 130")
    choose(page, 1, "Keep mine")
    all_saved(page)
    assert list(unmoved.rows.values_list("ns__number", "ew__number", "score")) == [(1, 2, 110)]


def test_their_lines_are_taken_in_by_a_key_or_a_click(page, unmoved):
    open_board(page, unmoved)
    other_saves(unmoved, 1, 1, "130", ew=2)
    refresh(page)
    keys(page, "u3⏎4⏎⏎")
    other_saves(unmoved, 1, 5, "90", ew=6)
    refresh(page)
    page.locator(".arrival .text").click()
    keys(page, "120⏎7⏎8⏎110⏎")
    all_saved(page)
    assert scores(unmoved) == [130, 130, 120, 110]
    expect(page.locator("#lines .ns-score")).to_have_text(["130", "130", "120", "110", ""])


def test_a_board_that_someone_else_finished_is_not_skipped_unseen(page, mitchell):
    open_board(page, mitchell)
    for ns in range(1, 8):
        other_saves(mitchell, 2, ns, "110")
    refresh(page)
    keys(page, "430⏎" + "⏎" * 6 + "120⏎")
    expect(line(page, 1)).to_contain_text("Someone else has entered board 2, so this is board 3.")
    keys(page, "⎋140⏎")
    all_saved(page)
    assert scores(mitchell, 3)[:2] == [140, None]


def test_a_removed_line_keeps_its_place_until_the_scorer_is_told(page, mitchell):
    open_board(page, mitchell)
    with editing(mitchell):
        mitchell.rows.filter(ns__number=2).delete()
    refresh(page)
    keys(page, "110⏎120⏎130⏎⇟")
    expect(line(page, 1)).to_contain_text("Someone else has changed who played board 2")
    keys(page, "⎋140⏎150⏎")
    expect(page.locator("#troubles")).to_contain_text("Someone else has removed this line")
    expect(line(page, 2).locator(".state")).to_have_text("✓ saved")
    assert scores(mitchell)[:2] == [110, 130]
    assert scores(mitchell, 2)[:2] == [140, 150]


def test_an_average_given_on_the_next_board_is_pointed_out(page, mitchell):
    open_board(page, mitchell)
    other_saves(mitchell, 2, 2, "a")
    refresh(page)
    keys(page, "⇟110⏎")
    expect(line(page, 1)).to_contain_text("Someone else has changed who played board 2")
    keys(page, "⎋110⏎⏎120⏎")
    all_saved(page)
    assert scores(mitchell, 2)[:3] == [110, None, 120]


def test_pairs_copied_from_someone_elses_half_typed_board_are_pointed_out(page, club):
    layout = NoMovement(3)
    session = start_session(club, None, title="Pairs", date=TUESDAY, rules=Rules(), layout=layout)
    open_board(page, session)
    other_saves(session, 2, 5, "90", ew=6)
    refresh(page)
    keys(page, "1⏎2⏎90⏎3⏎4⏎90⏎⇟⇟c110⏎120⏎")
    expect(line(page, 1)).to_contain_text("Someone else typed these pairs, on board 2")
    assert scores(session, 3) == []


def test_page_down_says_that_the_next_board_has_gone(page, mitchell):
    open_board(page, mitchell)
    with editing(mitchell):
        mitchell.rows.filter(board__number=2).delete()
        mitchell.boards.filter(number=2).delete()
    refresh(page)
    keys(page, "⇟110⏎")
    expect(line(page, 1)).to_contain_text("Someone else has removed board 2, so this is board 3.")
