"""A ranking says what it lacks, and why two equal-looking scores are placed apart."""

import datetime
from dataclasses import replace
from fractions import Fraction

import pytest

from scoring.actions.sessions import change_details, publish
from scoring.bridge.close_figures import finer_figures
from scoring.bridge.rules import Rules, Scheme
from scoring.bridge.table_result import NOT_PLAYED, PENDING
from scoring.models import editing
from tests.cast import import_text
from tests.desk import type_scores
from tests.pages import pdf_text, text_of


def ranking(client, session, view=""):
    return text_of(client.get(session.get_absolute_url(), {"view": view}))


def test_a_published_ranking_names_the_boards_that_lack_results(client, mitchell):
    type_scores(mitchell, 1, [420] * 5)
    type_scores(mitchell, 2, [420] * 6)
    publish(mitchell, None)
    assert "3 results are missing, on boards 1 and 2." in ranking(client, mitchell)
    assert "Nothing is counted on boards 3–14" in ranking(client, mitchell)
    assert "3 results are missing" in text_of(client.get(mitchell.url("recap")))
    printed = pdf_text(client.get(mitchell.url("sheet", "ranking")))
    assert "3 results are missing" in printed
    assert "Nothing is counted on boards 3–14" in printed


@pytest.mark.parametrize(("result", "is_missing"), [(PENDING, True), (NOT_PLAYED, False)])
def test_a_board_marked_not_played_is_not_missing(client, seven_tables, result, is_missing):
    row = seven_tables.rows.first()
    row.result = result
    row.save()
    assert ("1 result is missing, on board 1." in ranking(client, seven_tables)) == is_missing


def test_a_line_left_out_with_no_movement_is_missing(client, club):
    lines = "board,ns,ew,score\n1,1,4,90\n1,2,5,90\n1,3,6,90\n2,1,4,90\n2,2,5,90"
    assert "1 result is missing, on board 2." in ranking(client, import_text(club, lines))


def sections_playing(club, tables_and_boards, **choices):
    lines = [
        f"{letter},{board},{table},{table},{100 * table}"
        for letter, (tables, boards) in tables_and_boards.items()
        for board in range(1, boards + 1)
        for table in range(1, tables + 1)
    ]
    return import_text(club, "\n".join(["section,board,ns,ew,score", *lines]), **choices)


def test_a_section_with_a_board_fewer_is_not_said_to_have_lost_results(client, club):
    page = ranking(client, sections_playing(club, {"A": (3, 3), "B": (2, 2)}))
    assert "No results are in for section B on board 3." in page
    assert "missing" not in page


def test_a_section_that_earns_no_masterpoints_is_told_why(client, club):
    session = sections_playing(club, {"A": (5, 18), "B": (2, 18), "C": (5, 17)})
    rules = replace(session.rules, masterpoints=Scheme.EBU, rank_sections_apart=True)
    change_details(session, None, title="Pairs", date=session.date, rules=rules)
    page = ranking(client, session, "masterpoints")
    assert "None in section A" not in page
    assert "None in section B: the field is too small" in page
    assert "None in section C: no EBU scale is on file for 17 boards" in page


@pytest.mark.parametrize(("days_ahead", "is_warned"), [(0, False), (400, True)])
def test_the_check_warns_of_results_dated_in_the_future(as_scorer, club, days_ahead, is_warned):
    date = datetime.date.today() + datetime.timedelta(days_ahead)
    session = sections_playing(club, {"A": (2, 1)}, date=date, publish=False)
    assert ("in the future" in as_scorer.get(session.url("publish")).text) == is_warned


def test_a_session_with_no_scores_is_not_published(as_scorer, mitchell):
    page = as_scorer.get(mitchell.url("publish"))
    assert 'name="seen"' not in page.text
    for sent in {}, {"seen": page.context["fingerprint"]}:
        response = as_scorer.post(mitchell.url("publish"), sent, follow=True)
        assert "No scores are in, so" in response.text
    mitchell.refresh_from_db()
    assert not mitchell.is_published


def test_a_program_may_publish_a_session_with_no_scores(club, mitchell):
    publish(mitchell, None)
    assert mitchell.is_published
    assert import_text(club, "board,ns,ew,score\n1,1,2,NP").is_published


def test_close_nets_are_given_to_more_decimals(client, seven_tables):
    assert "unrounded" not in ranking(client, seven_tables)
    with editing(seven_tables) as edit:  # pair 3 has 2 of 12, and pair 1 has 6
        edit.session.stored_handicap_method = {"par": 50}
        edit.session.save()
        seven_tables.pairs.filter(number=1).update(handicap=Fraction("-33.33"))
    page = ranking(client, seven_tables, "handicap")
    assert "more exactly 16.667%" in page
    assert "more exactly 16.670%" in page
    assert "Places go by unrounded scores" in page


def test_close_scratch_scores_are_given_to_more_decimals(client, seven_tables):
    pair = seven_tables.pairs.get(number=1)
    seven_tables.penalties.create(pair=pair, percent_of_top=Fraction("0.002"))
    assert "more exactly 49.998%" in ranking(client, seven_tables)
    assert "more exactly 49.998%" in client.get(seven_tables.url("scorecard", "1")).text
    assert "more exactly 50.000%" in pdf_text(client.get(seven_tables.url("sheet", "ranking")))


@pytest.mark.parametrize(
    ("preset", "scores", "finer"),
    [
        ("standard", ["51.27", "51.27", "51.28"], []),
        ("standard", ["51.27004", "51.27001"], ["51.27004", "51.27001"]),
        ("hand", ["51.2699", "51.261", "51.27"], ["51.269", "51.261"]),
    ],
)
def test_only_as_many_decimals_as_tell_scores_apart(preset, scores, finer):
    figures = finer_figures(dict(enumerate(map(Fraction, scores))), Rules().with_preset(preset))
    assert list(figures.values()) == finer
