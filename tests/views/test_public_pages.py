import datetime

import pytest

from scoring.actions.sections import NoMovement, add_section
from scoring.actions.sessions import publish
from scoring.bridge.table_result import TableResult
from tests.cast import import_text, import_worked
from tests.pages import pdf_text, table_rows, text_of


def test_the_ranking_of_the_howell(client, howell):
    response = client.get(howell.get_absolute_url())
    assert table_rows(response)[1] == ["1", "9", "Pair 9", "116/160", "72.50%"]
    assert "hand rules" in text_of(response)


def test_two_winners_get_two_lists(client, club):
    session = import_text(club, "board,ns,ew,score\n1,1,1,420\n1,2,2,450\n2,1,2,90\n2,2,1,90")
    response = client.get(session.get_absolute_url())
    assert [row[1] for row in table_rows(response)] == ["Pair", "2NS", "1NS", "Pair", "1EW", "2EW"]
    assert "North-South" in response.text


def test_a_traveller_shows_what_the_paper_does(client, seven_tables):
    rows = table_rows(client.get(seven_tables.url("traveller", 1)))
    assert rows[1] == ["Pair 1", "Pair 8", "3NT+1 by N", "430", "", "6", "6"]
    assert rows[7] == ["Pair 7", "Pair 14", "3NT−1 by S", "", "50", "0", "12"]


def test_a_scorecard_is_from_the_pairs_own_side(client, seven_tables):
    rows = table_rows(client.get(seven_tables.url("scorecard", "14")))
    card = rows[1 : rows.index(["Contract", "Declaring", "Defending"])]
    assert card == [["v pair 7"], ["1", "EW", "3NT−1 by S", "+50", "12/12", "100%"]]


def test_the_recap_leaves_sit_outs_blank_and_adds_up(client, howell):
    heading, *pairs, check = table_rows(client.get(howell.url("recap")))
    assert heading[2:-3] == [str(board) for board in range(1, 23)]
    assert [row[2:-3].count("") for row in pairs] == [2] * 11
    assert pairs[8][:1] + pairs[8][-3:] == ["9", "116", "72.50%", "1"]
    assert set(check[2:-3]) == {"40"}  # five tables, with a top of 8


def test_the_recap_marks_tops_and_bottoms(client, seven_tables):
    page = client.get(seven_tables.url("recap")).text
    assert (page.count('<td class="top">'), page.count('<td class="bottom">')) == (2, 2)


def test_the_recap_sorts_by_place(client, howell):
    rows = table_rows(client.get(howell.url("recap"), {"sort": "place"}))[1:-1]
    assert rows[0][0] == "9"
    places = [int(row[-1].rstrip("=")) for row in rows]
    assert places == sorted(places)


def test_the_recap_is_never_paginated(client, club):
    lines = "".join(f"1,{table},{table + 20},{table}0\n" for table in range(1, 21))
    session = import_text(club, f"board,ns,ew,score\n{lines}")
    assert len(table_rows(client.get(session.url("recap")))) == 42


def test_the_json_has_the_stored_figures(client, howell):
    winner = client.get(howell.url("results-json")).json()["pairs"][0]
    assert (winner["id"], winner["points"], winner["percent"]) == ("9", 116, 72.5)


def test_an_old_pair_address_follows_when_a_section_is_added(client, as_scorer, seven_tables):
    add_section(seven_tables, None, NoMovement(1))
    as_scorer.post(seven_tables.url("new-pair"), {"section": "B", "number": 7})
    assert client.get(seven_tables.url("scorecard", "7")).url == seven_tables.url("scorecard", "A7")


@pytest.mark.parametrize("results", [0, 1])
def test_every_page_opens_with_almost_nothing_entered(client, mitchell, results):
    for row in mitchell.rows.filter(board__number=1)[:results]:
        row.result = TableResult.of_score(420)
        row.save()
    publish(mitchell, None)
    pages = [["ranking"], ["recap"], ["travellers"], ["traveller", 2], ["results-json"]]
    pages += [["scorecard", "1"], ["scorecard", "2"]]
    for page in pages:
        assert client.get(mitchell.url(*page), follow=True).status_code == 200
    for kind in ("ranking", "recap", "travellers", "scorecards"):
        text = pdf_text(client.get(mitchell.url("sheet", kind)))
        assert "Tuesday Pairs" in text
        assert "Board 2" not in text  # planned, and never played


def test_sessions_are_listed_by_the_date_played(client, club):
    for day in (10, 3):
        import_worked(club, "seven-tables-one-board.csv", date=datetime.date(2025, 3, day))
    page = text_of(client.get("/"))
    assert page.index("10 Mar 2025") < page.index("3 Mar 2025")


def test_the_home_page_lists_clubs_when_there_are_several(client, club, outsider):
    assert "Hilltop Riverside Bridge Club" in text_of(client.get("/"))


def test_a_correction_shows_at_the_same_address(client, seven_tables):
    row = seven_tables.rows.get(score=420)
    row.result = TableResult.of_score(450)
    row.save()
    rows = table_rows(client.get(seven_tables.url("traveller", 1)))
    assert [row[-2] for row in rows[1:]] == ["4", "4", "9", "12", "4", "9", "0"]


def test_the_recap_marks_a_total_that_was_factored_up(client, club):
    lines = "1,1,2,420\n1,3,4,450\n2,1,5,90\n2,3,4,120"
    rows = table_rows(client.get(import_text(club, f"board,ns,ew,score\n{lines}").url("recap")))
    assert [row[-3] for row in rows[1:-1]] == ["0", "4†", "4", "0", "4†"]
