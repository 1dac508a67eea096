"""What members are told about their queries is what happened."""

import datetime

import pytest
from django.utils import timezone

from scoring.actions.undo import undo
from scoring.bridge.rulings import Ruling
from scoring.bridge.table_result import NOT_PLAYED, PENDING, TableResult
from scoring.models import ScoreQuery
from tests.cast import import_text
from tests.desk import decide
from tests.pages import text_of


def send(client, session, board=1, pair="7"):
    sent = {"board": board, "text": "We made it"}
    return text_of(client.post(session.url("query-score", pair), sent, follow=True))


def answer(as_scorer, outcome, result=""):
    query = ScoreQuery.objects.latest("pk")
    address = query.session.url("answer-query", query.pk)
    sent = {"outcome": outcome, "answer": "Checked.", "result": result}
    if outcome != "correct":
        return as_scorer.post(address, sent, follow=True)
    return decide(as_scorer, address, **sent, version=line_seven(query.session).version)


def line_seven(session):
    return session.rows.get(board__number=1, ns__number=7)


def change_line_seven(session, **values):
    row = line_seven(session)
    for name, value in values.items():
        setattr(row, name, value)
    row.save()


def traveller(client, session, board=1):
    return text_of(client.get(session.url("traveller", board)))


def test_correcting_the_table_result_under_a_ruling_corrects_no_score(
    client, as_scorer, seven_tables
):
    change_line_seven(seven_tables, ruling=Ruling.parse("430"), ruling_reason="Hesitation")
    send(client, seven_tables)
    assert "will move no points" in answer(as_scorer, "correct", "-100").text
    page = traveller(client, seven_tables)
    assert "The score has not changed. Checked." in page
    assert "A ruling decides it" in page


def test_already_put_right_is_a_correction_only_once_the_score_changes(
    client, as_scorer, seven_tables
):
    send(client, seven_tables)
    assert "score has not changed, and the traveller" in answer(as_scorer, "put-right").text
    assert "Corrected" not in traveller(client, seven_tables)
    change_line_seven(seven_tables, result=TableResult.of_score(400))
    assert "Corrected. Checked." in traveller(client, seven_tables)


def test_an_undone_correction_is_not_called_one(client, as_scorer, seven_tables):
    send(client, seven_tables)
    answer(as_scorer, "correct", "400")
    undo(seven_tables, None, seven_tables.changes.first().revision)
    for page in traveller(client, seven_tables), as_scorer.get("/clubs/riverside/queries/").text:
        assert "Corrected." not in page
        assert "and then taken back" in page


def test_a_declined_score_that_later_changes_no_longer_stands(client, as_scorer, seven_tables):
    send(client, seven_tables)
    answer(as_scorer, "decline")
    change_line_seven(seven_tables, result=TableResult.of_score(400))
    assert "Declined at the time. Checked." in traveller(client, seven_tables)


def test_a_query_sent_again_after_a_decline_reaches_the_director(client, as_scorer, seven_tables):
    send(client, seven_tables)
    answer(as_scorer, "decline")
    assert "is sent" not in client.get(seven_tables.url("query-score", "7") + "?sent=1").text
    assert "Your query is sent" in send(client, seven_tables)
    assert "1 query is waiting" in text_of(as_scorer.get(seven_tables.url("desk")))


def test_both_pairs_see_that_a_query_waits_but_not_its_words(client, seven_tables):
    pages = [seven_tables.url("scorecard", pair) for pair in ("7", "14")]
    pages.append(seven_tables.url("traveller", 1))
    for page in pages:
        assert "waiting" not in client.get(page).text
    send(client, seven_tables)
    for page in pages:
        assert "waiting for the director" in client.get(page).text
        assert "We made it" not in client.get(page).text
    assert "waiting" not in client.get(seven_tables.url("scorecard", "1")).text


@pytest.mark.parametrize("result", [PENDING, NOT_PLAYED])
def test_a_board_with_no_score_can_be_queried_and_corrected(
    client, as_scorer, seven_tables, result
):
    change_line_seven(seven_tables, result=result)
    assert "Query a score" in client.get(seven_tables.url("scorecard", "7")).text
    assert "Your query is sent" in send(client, seven_tables)
    answer(as_scorer, "correct", "400")
    assert "Corrected. Checked." in traveller(client, seven_tables)


def test_a_board_with_no_line_can_be_queried(client, as_scorer, club):
    session = import_text(club, "board,ns,ew,score\n1,1,2,90\n1,7,8,110\n2,1,2,90\n3,1,2,90")
    for board in (2, 3, 3):
        assert "Your query is sent" in send(client, session, board)
    assert session.queries.count() == 2
    pairs = {"ns": session.pairs.get(number=7), "ew": session.pairs.get(number=8)}
    session.rows.create(board=session.boards.get(number=3), status="played", score=110, **pairs)
    answer(as_scorer, "put-right")
    assert "Corrected. Checked." in traveller(client, session, 3)


def test_a_kept_page_stops_offering_the_link_when_the_time_is_up(client, seven_tables, monkeypatch):
    pages = seven_tables.url("scorecard", "7"), seven_tables.url("why-board", "7", 1)
    for page in pages:
        assert "/query/" in client.get(page).text
    later = timezone.now() + datetime.timedelta(days=3, seconds=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    for page in pages:
        assert "/query/" not in client.get(page).text
