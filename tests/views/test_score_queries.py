import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from scoring.actions.sessions import delete_session
from scoring.models import ScoreQuery, editing
from tests.pages import text_of

QUEUE = "/clubs/riverside/queries/"


def send(client, session, text="We made it", address="192.0.2.1", pair="7", board=1):
    sent = {"board": board, "text": text, "asker": "Ada Birch"}
    return client.post(session.url("query-score", pair), sent, REMOTE_ADDR=address)


def queried_row(query):
    return query.session.rows.get(pk=query.row_id)


def decide(client, query, outcome, **more):
    sent = {"outcome": outcome, "answer": "Checked.", "version": queried_row(query).version}
    return client.post(query.session.url("answer-query", query.pk), sent | more)


@pytest.fixture
def query(client, seven_tables):
    send(client, seven_tables)
    return ScoreQuery.objects.get()


def test_published_pages_carry_only_a_link(client, seven_tables):
    for page in seven_tables.url("scorecard", "7"), seven_tables.url("why-board", "7", 1):
        response = client.get(page)
        assert seven_tables.url("query-score", "7") in response.text
        assert not response.cookies
    form = client.get(seven_tables.url("query-score", "7") + "?board=1")
    assert '<option value="1" selected>' in form.text
    assert "no-store" in form["Cache-Control"]


def test_a_second_press_makes_no_second_query(client, seven_tables, query):
    assert "Your query is sent" in client.get(send(client, seven_tables).url).text
    assert ScoreQuery.objects.get() == query
    assert "192.0.2.1" not in query.source


@pytest.mark.parametrize(
    ("days", "hours_ago", "reason"),
    [(0, 1, "does not take queries"), (3, 73, "3 days after the results"), (3, 71, None)],
)
def test_the_correction_period(client, club, seven_tables, days, hours_ago, reason):
    club.correction_days = days
    club.save()
    seven_tables.published_at = timezone.now() - datetime.timedelta(hours=hours_ago)
    seven_tables.save()
    response = send(client, seven_tables)
    assert ScoreQuery.objects.exists() == (reason is None)
    if reason:
        assert reason in client.get(seven_tables.url("query-score", "7")).text
        assert reason in response.text
        assert "We made it" in response.text


@pytest.mark.parametrize(
    ("sent", "reason"),
    [({"text": "x" * 501}, "shorten"), ({"text": " "}, "say what"), ({"board": 2}, "choose the")],
)
def test_a_bad_query_is_refused(client, seven_tables, sent, reason):
    page = send(client, seven_tables, **sent).text
    assert reason in page
    assert "Ada Birch" in page
    assert not ScoreQuery.objects.exists()


def test_one_address_sends_fifteen_an_hour(client, seven_tables):
    for attempt in range(15):
        assert send(client, seven_tables, f"Query {attempt}").status_code == 302
    refused = send(client, seven_tables).text
    assert "try again in an hour" in refused
    assert "We made it" in refused
    assert send(client, seven_tables, "Elsewhere", "192.0.2.2").status_code == 302
    ScoreQuery.objects.update(asked_at=timezone.now() - datetime.timedelta(minutes=61))
    assert send(client, seven_tables).status_code == 302


def test_a_session_holds_sixty_waiting(client, as_scorer, seven_tables, query):
    for _ in range(59):
        seven_tables.queries.create(row_id=0, pair_id=0, board=1)
    assert "still to answer" in send(client, seven_tables, "Another").text
    decide(as_scorer, query, "decline")
    assert send(client, seven_tables, "Another").status_code == 302


def test_only_the_answer_is_public(client, as_scorer, seven_tables, query):
    assert "Queries 1 waiting" in text_of(as_scorer.get(QUEUE))
    assert "1 query is waiting" in text_of(as_scorer.get(seven_tables.url("desk")))
    assert "Queries on this board" not in client.get(seven_tables.url("traveller", 1)).text
    revision = seven_tables.revision
    decide(as_scorer, query, "decline")
    seven_tables.refresh_from_db()
    assert seven_tables.revision == revision + 1
    for page in seven_tables.url("traveller", 1), seven_tables.url("why-board", "7", 1):
        text = text_of(client.get(page))
        assert "The score stands. Checked." in text
        assert "We made it" not in text
        assert "Ada Birch" not in text
    assert as_scorer.get(seven_tables.url("history")).status_code == 200


def test_a_correction_is_previewed_and_then_saved_with_its_answer(client, as_scorer, query):
    seen = decide(as_scorer, query, "correct", result="3NT N +3").context["seen"]
    assert (queried_row(query).score, ScoreQuery.objects.get().state) == (-50, "open")
    decide(as_scorer, query, "correct", result="3NT N +3", save=seen)
    assert (queried_row(query).score, queried_row(query).ns_points) == (490, 12)
    assert "Corrected. Checked." in text_of(client.get(query.session.url("traveller", 1)))
    assert "490" in text_of(as_scorer.get(QUEUE)).partition("Now:")[2]


@pytest.mark.parametrize(
    ("sent", "reason"),
    [
        ({"result": ""}, "Type the right result"),
        ({"result": "-50"}, "on the line already"),
        ({"result": "4S N 4"}, "Type “"),
        ({"result": "400", "version": 999}, "has changed since"),
    ],
)
def test_a_doubtful_correction_is_refused(as_scorer, query, sent, reason):
    with editing(query.session):
        query.session.rows.filter(pk=query.row_id).update(contract="", declarer="", tricks=None)
    response = decide(as_scorer, query, "correct", **sent)
    assert reason in text_of(response)
    assert f'name="version" value="{queried_row(query).version}"' in response.text
    assert "seen" not in response.context


def test_a_query_outlives_its_line_but_not_its_session(client, as_scorer, seven_tables, query):
    queried_row(query).delete()
    assert "The line has been removed" in as_scorer.get(QUEUE).text
    sent = {"outcome": "put-right", "answer": "Not played."}
    as_scorer.post(seven_tables.url("answer-query", query.pk), sent)
    assert "Not played." in client.get(seven_tables.url("traveller", 1)).text
    delete_session(seven_tables, None)
    assert "We made it" not in as_scorer.get(QUEUE).text


def test_a_longer_queue_reads_the_database_no_more(client, as_scorer, howell, query):
    def reads():
        with CaptureQueriesContext(connection) as made:
            as_scorer.get(QUEUE)
        return len(made)

    few = reads()
    for row in howell.rows.all()[:5]:
        send(client, howell, pair=row.ns.key.label(), board=row.board.number)
    assert (ScoreQuery.objects.count(), reads()) == (6, few)


def test_a_hidden_name_is_withheld_from_an_answer(client, seven_tables):
    seven_tables.club.players.create(name="Ottoline Quill", hidden=True)
    row = seven_tables.rows.first()
    answer = {"state": "declined", "answer": "Ottoline Quill agrees it was 430."}
    seven_tables.queries.create(row_id=row.pk, pair_id=row.ns_id, board=1, **answer)
    assert "[name withheld] agrees" in client.get(seven_tables.url("traveller", 1)).text
