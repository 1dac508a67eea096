"""The page that anybody may watch. In a Mitchell, East-West move up a table and boards down."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.actions.live.play import end_play, go_live
from scoring.actions.pairs import name_pairs
from scoring.actions.player_details import set_hidden
from scoring.actions.sections import NoMovement, add_section
from scoring.actions.sessions import publish
from scoring.bridge.movements.catalogue import with_half_table
from scoring.bridge.movements.mitchell import mitchell as mitchell_of
from scoring.bridge.seats import Side
from scoring.bridge.table_result import TableResult
from scoring.models import Play, editing
from tests.cast import start_mitchell
from tests.desk import type_scores
from tests.pages import table_rows, text_of


def enter(session, **which):
    with editing(session):
        for row in session.rows.filter(**which):
            row.result = TableResult.of_score(110)
            row.save()


def shown(client, session):
    return text_of(client.get(session.url("live")))


def test_the_clubs_page_and_the_sessions_own_address_lead_to_it(live, client):
    assert live.url("live") in client.get(live.club.get_absolute_url()).text
    assert client.get(live.get_absolute_url()).url == live.url("live")
    end_play(live, None)
    assert "Tuesday Pairs" not in client.get(live.club.get_absolute_url()).text
    assert client.get(live.url("live")).status_code == 404
    publish(live, None)
    assert client.get(live.url("live")).url == live.get_absolute_url()


def test_it_seats_this_round_and_the_next(live, client):
    rows = table_rows(client.get(live.url("live")))
    assert rows[1] == ["1Boards 1–2", "Pair 1", "Pair 8"]
    assert rows[9] == ["1Boards 3–4", "Pair 1", "Pair 14"]


def test_the_round_is_the_one_that_most_tables_have_reached(live, client):
    enter(live, round=1, table__lte=3)
    assert "Round 1 of 7" in shown(client, live)
    enter(live, round__lte=2, table__lte=6)  # table 7 keeps paper
    assert "Round 3 of 7" in shown(client, live)
    Play.objects.update(clock_round=4, seconds_left=60)
    Play.move_on(live.pk)
    assert "Round 4 of 7" in shown(client, live)
    enter(live)
    assert "Every board is in" in shown(client, live)


def test_each_section_with_a_movement_is_shown_with_its_sit_out(live, client):
    add_section(live, None, with_half_table(mitchell_of(3, 3, 2), Side.EW, 3))
    add_section(live, None, NoMovement(boards=4))
    page = shown(client, live)
    assert "Section B: round 1 of 3" in page
    assert "Sits out Pair B3NS" in page
    assert "Section C" not in page


def test_a_name_that_is_hidden_goes_at_once_and_from_staff_too(live, client, as_scorer):
    name_pairs(live, None, {(live.pairs.get(number=1).pk, "first_player"): "Ada <Birch>"})
    assert "Ada &lt;Birch&gt;" in client.get(live.url("live")).text
    set_hidden(live.club.players.get(), True)
    for visitor in (client, as_scorer):
        assert "Birch" not in shown(visitor, live)


def test_the_ranking_shows_only_while_it_is_allowed_and_leads_nowhere(live, client):
    type_scores(live, 1, [420, 450, -50])
    assert "100.00%" not in shown(client, live)
    Play.objects.update(shows_ranking=True)
    page = client.get(live.url("live"))
    assert "100.00%" in text_of(page)
    assert not re.search(r"\b(420|450)\b", text_of(page))
    assert f'href="{live.get_absolute_url()}' not in page.text
    Play.objects.update(shows_ranking=False)
    assert "100.00%" not in shown(client, live)


def test_an_unchanged_look_is_one_query_and_tells_the_time(live, client, django_assert_num_queries):
    tag = client.get(live.url("live"))["ETag"]
    with django_assert_num_queries(1):
        again = client.get(live.url("live"), headers={"If-None-Match": tag})
    assert again.status_code == 304
    assert int(again["X-Server-Time"]) > 0


def test_more_tables_take_no_more_queries(club, client):
    counts = []
    for tables in (3, 11):
        go_live(session := start_mitchell(club, tables, 3, 1), None)
        with CaptureQueriesContext(connection) as queries:
            client.get(session.url("live"))
        counts.append(len(queries))
    assert counts[0] == counts[1]
