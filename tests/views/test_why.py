import re
from fractions import Fraction

import pytest

from scoring.models import editing
from tests.desk import decide
from tests.pages import table_rows, text_of


@pytest.mark.parametrize("page", [["ranking"], ["recap"], ["traveller", 1], ["scorecard", "4"]])
def test_figures_lead_to_their_working(client, seven_tables, page):
    links = set(re.findall(r'href="([^"]*/why/[^"]*)"', client.get(seven_tables.url(*page)).text))
    assert len(links) >= 2
    for link in links:
        assert "Why this score?" in client.get(link).text


def test_the_working_of_a_board_leads_to_the_calculator(client, seven_tables):
    response = client.get(seven_tables.url("why-board", "1", 1))
    assert "This pair beat 2 pairs and tied with 2: 2 × 2 + 2 = 6 out of 12." in text_of(response)
    link = re.search(r'href="([^"]*calculator/\?[^"#]*)', response.text)[1].replace("&amp;", "&")
    assert "3NT, with 1 overtrick, not vulnerable: +430" in text_of(client.get(link))


def test_a_board_that_the_pair_sat_out_has_no_working(client, howell):
    assert client.get(howell.url("why-board", "9", 1)).status_code == 404


def test_the_calculator_shows_the_parts_and_the_alternatives(client, db):
    asked = {"level": 4, "strain": "S", "doubles": 0, "tricks": 10, "vulnerable": "on"}
    page = text_of(client.get("/calculator/", asked))
    assert "Tricks bid and made 120 Game bonus 500 Declarer’s side scores 620" in page
    for alternative in ("1 overtrick +650", "1 down −100", "♠x, just made +790", "made +420"):
        assert alternative in page


def test_the_calculator_explains_a_bad_address(client, db):
    assert "from its list" in client.get("/calculator/", {"level": 8}).text


def test_the_calculator_lists_each_undertrick(client, db):
    page = text_of(
        client.get("/calculator/", {"level": 3, "strain": "H", "doubles": 1, "tricks": 5})
    )
    assert "Undertrick 1 −100 Undertrick 2 −200 Undertrick 3 −200 Undertrick 4 −300" in page
    assert "The defenders score 800" in page


def test_the_working_of_a_total_goes_on_to_the_handicap(client, seven_tables):
    with editing(seven_tables) as edit:
        edit.session.stored_handicap_method = {"par": 50, "strength": 100, "sessions": 10}
        edit.session.save()
        edit.session.pairs.filter(number=1).update(handicap=Fraction("-3.1"))
    page = client.get(seven_tables.url("why-total", "1")).text
    assert "A handicap of −3.10 makes that 46.90% net." in page


def test_a_scorecard_points_to_an_answered_query(client, seven_tables):
    row = seven_tables.rows.get(ns__number=1)
    seven_tables.queries.create(row_id=row.pk, pair_id=row.ns_id, board=1, state="declined")
    for pair, is_told in (("1", True), ("8", True), ("2", False)):
        page = text_of(client.get(seven_tables.url("scorecard", pair)))
        assert ("has answered a query on board 1" in page) == is_told


def foul(client, session, reason="Two cards swapped"):
    later = [row.pk for row in session.rows.filter(ns__number__gte=5)]
    decide(client, session.url("foul", 1), second_group=later, reason=reason)


def test_a_fouled_board_lists_only_those_with_the_same_cards(as_scorer, client, seven_tables):
    foul(as_scorer, seven_tables)
    rows = table_rows(client.get(seven_tables.url("why-board", "5", 1)))[1:]
    assert [row[0] for row in rows] == ["Pair 6", "Pair 5 (this pair)", "Pair 7"]


@pytest.mark.parametrize("page", [["why-board", "5", 1], ["traveller", 1]])
def test_members_read_why_a_board_was_fouled(as_scorer, client, seven_tables, page):
    foul(as_scorer, seven_tables)
    assert "Two cards swapped" in client.get(seven_tables.url(*page)).text
    decide(as_scorer, seven_tables.url("foul", 1), reason="It was not")
    assert "Two cards swapped" not in client.get(seven_tables.url(*page)).text


def test_a_hidden_name_is_withheld_from_that_reason(as_scorer, client, club, seven_tables):
    club.players.create(name="Zelda Quarry", hidden=True)
    foul(as_scorer, seven_tables, "Zelda Quarry dropped it")
    assert "[name withheld] dropped it" in client.get(seven_tables.url("why-board", "5", 1)).text


def test_an_assigned_score_is_listed_in_place_of_the_tables(as_scorer, client, seven_tables):
    address = seven_tables.url("ruling", seven_tables.rows.get(ns__number=7).pk)
    decide(as_scorer, address, kind="assigned", result="6S N", reason="Revoke")
    response = client.get(seven_tables.url("why-board", "14", 1))
    assert table_rows(response)[-1][1:] == ["6♠= by N", "−980", "0"]
    assert "How is 6♠= scored?" in text_of(response)
