import gzip

import pytest
from django.contrib.messages import INFO, Message
from django.contrib.messages.storage.cookie import CookieStorage
from django.test import Client

from scoring.actions.pairs import name_pairs
from scoring.actions.sessions import delete_session, unpublish
from scoring.bridge.table_result import TableResult
from tests.pages import pdf_text

PAGES = [
    ["ranking"],
    ["recap"],
    ["traveller", 1],
    ["scorecard", "1"],
    ["why-board", "1", 1],
    ["results-json"],
    ["export", "csv"],
]


@pytest.fixture
def session(seven_tables):
    name_pairs(
        seven_tables, None, {(seven_tables.pairs.get(number=1).pk, "first_player"): "Ada Birch"}
    )
    return seven_tables


@pytest.mark.parametrize("page", [*PAGES, ["sheet", "ranking"]])
def test_an_unchanged_page_costs_one_query_and_has_an_etag(
    client, session, page, django_assert_num_queries
):
    address = session.url(*page)
    first = client.get(address)
    with django_assert_num_queries(1):
        again = client.get(address, {"ignored": 1})
    assert (again.content, again["Content-Type"]) == (first.content, first["Content-Type"])
    assert client.get(address, headers={"If-None-Match": first["ETag"]}).status_code == 304


def test_a_compressed_page_is_the_same_page(client, session):
    plain = client.get(session.url("recap"))
    for _ in range(2):
        zipped = client.get(session.url("recap"), headers={"Accept-Encoding": "gzip"})
        assert gzip.decompress(zipped.content) == plain.content


def test_each_order_of_the_recap_is_its_own_page(client, session):
    assert (
        client.get(session.url("recap")).content
        != client.get(session.url("recap"), {"sort": "place"}).content
    )


@pytest.mark.parametrize("page", PAGES)
def test_a_correction_shows_at_once(client, session, page):
    first = client.get(session.url(*page))
    row = session.rows.get(score=420)
    row.result = TableResult.of_score(450)
    row.save()
    again = client.get(session.url(*page), headers={"If-None-Match": first["ETag"]})
    assert (again.status_code, again.content == first.content) == (200, False)


@pytest.mark.parametrize("page", PAGES)
def test_a_name_is_gone_as_soon_as_it_is_hidden(client, session, page):
    assert b"Ada Birch" in client.get(session.url(*page)).content
    player = session.club.players.get()
    player.hidden = True
    player.save()
    assert b"Ada Birch" not in client.get(session.url(*page)).content


@pytest.mark.parametrize("withdraw", [unpublish, delete_session])
def test_a_withdrawn_session_is_not_served_from_the_cache(client, session, withdraw):
    etag = client.get(session.url("ranking"))["ETag"]
    withdraw(session, None)
    assert client.get(session.url("ranking"), headers={"If-None-Match": etag}).status_code == 404


def test_staff_and_the_public_never_get_each_others_pages(client, as_scorer, session):
    session.club.players.update(national_number="900001")
    for _ in range(2):
        staff = as_scorer.get(session.url("export", "csv"))
        assert (b"900001" in staff.content, "no-store" in staff["Cache-Control"]) == (True, True)
        assert b"900001" not in client.get(session.url("export", "csv")).content
        assert "Enter scores" in as_scorer.get(session.url("ranking")).text
        assert "Enter scores" not in client.get(session.url("ranking")).text


def test_a_page_is_not_served_under_another_clubs_address(client, session, outsider):
    client.get(session.url("ranking"))
    assert client.get(session.url("ranking").replace("riverside", "hilltop")).status_code == 404


def test_each_host_name_gets_its_own_printed_ranking(client, session):
    for host in ("localhost", "testserver"):
        sheet = client.get(session.url("sheet", "ranking"), headers={"Host": host})
        assert host in pdf_text(sheet)


def test_a_waiting_message_is_shown_to_its_own_visitor_alone(client, session, rf):
    waiting = [Message(INFO, "Only for you.")]
    client.cookies["messages"] = CookieStorage(rf.get("/"))._encode(waiting)
    assert "Only for you." in client.get(session.url("ranking")).text
    assert "Only for you." not in Client().get(session.url("ranking")).text


def test_other_spellings_of_an_address_keep_no_more_copies(howell, client):
    base = howell.get_absolute_url()
    for path in ("", "recap/", "boards/1/"):
        client.get(base + path)
    for path in ("?sort=place", "recap/?sort=anything", "recap/?sort=pair", "boards/001/"):
        assert not client.get(base + path).templates, path
    assert client.get(f"{base}recap/?sort=place").templates
