"""Asking for results on the site, and for the answer to a query."""

from contextlib import suppress
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from scoring.actions.addresses.asking import ask as ask_from
from scoring.bridge.refusal import Refusal
from scoring.models import AddressRequest, Mail
from tests.addresses.steps import ADA, ask, latest_link, page_of, sent_to, subscribe
from tests.page_forms import forms_in, open_form

REQUESTS = "/clubs/riverside/requests/"


def test_staff_agree_and_then_the_member_confirms_once(ada, client, as_scorer):
    assert page_of(ada, "ask-for-results") in client.get(page_of(ada, "player")).text
    ask(client, ada)
    unagreed = f"/clubs/riverside/confirm/{AddressRequest.objects.get().key}/"
    assert (client.post(unagreed).status_code, Mail.objects.count()) == (410, 0)
    assert REQUESTS in as_scorer.get("/clubs/riverside/").text
    mine, stale = open_form(as_scorer, REQUESTS), open_form(as_scorer, REQUESTS)
    for form in (mine, mine, stale):
        form.send("It is theirs")
    assert "no longer waiting" in as_scorer.get(REQUESTS).text
    assert Mail.objects.get().to == ADA
    link = latest_link()
    form = open_form(client, link)
    assert sent_to(ada) is None
    form.send()
    assert sent_to(ada) == ADA
    assert client.get(link).status_code == 410


def test_a_declined_request_sends_nothing_and_another_club_cannot_agree(
    ada, client, as_scorer, as_outsider
):
    subscribe(ada)
    ask(client, ada, "stranger@example.org")
    agree = {"request": AddressRequest.objects.get().pk, "decision": "agree"}
    as_outsider.post("/clubs/hilltop/requests/", agree)
    open_form(as_scorer, REQUESTS).send("Decline")
    assert (Mail.objects.count(), sent_to(ada)) == (0, ADA)
    assert not forms_in(as_scorer.get(REQUESTS))


def test_the_listed_address_is_agreed_at_once_and_the_visitor_cannot_tell(ada):
    subscribe(ada, consent="stopped")
    pages = []
    for email in (ADA.upper(), "guess@example.org"):
        visitor = Client()
        pages.append(visitor.get(ask(visitor, ada, email).url).text)
    assert pages[0] == pages[1]
    assert "Thank you" in pages[0]
    assert Mail.objects.get().to == ADA


def test_a_link_expires(ada, client):
    subscribe(ada, consent="none")
    ask(client, ada)
    form = open_form(client, latest_link())
    AddressRequest.objects.update(agreed_at=F("agreed_at") - timedelta(days=3))
    assert (form.send().status_code, sent_to(ada)) == (410, None)


def test_requests_are_limited_for_an_address_and_for_a_player(ada, client):
    subscribe(ada, consent="none")
    assert [ask(client, ada).status_code for _ in range(5)] == [302] * 4 + [200]
    assert Mail.objects.count() == 4
    assert ask(client, ada, "b@example.org").status_code == 302
    assert "too many requests" in ask(client, ada, "c@example.org").text


def test_requests_are_limited_for_a_connection_and_for_a_club(club, ada):
    def asks(number, connection):
        player = club.players.create(name=f"Member {number}")
        with suppress(Refusal):
            ask_from(player, f"m{number}@example.org", connection)
        return player.address_requests.exists()

    assert [asks(number, "room") for number in range(31)] == [True] * 30 + [False]
    AddressRequest.objects.bulk_create(AddressRequest(player=ada) for _ in range(169))
    assert [asks(31, "home"), asks(32, "work")] == [True, False]
    AddressRequest.objects.update(asked_at=F("asked_at") - timedelta(days=1))
    assert asks(33, "room")


def test_an_answer_is_mailed_once_and_not_by_its_preview(seven_tables, client, as_scorer):
    asking = seven_tables.url("query-score", "1")
    for email in ("", ADA):  # sent again, to add the address
        open_form(client, asking).send(board=1, text="Buy pills", email=email)
    answering = seven_tables.url("answer-query", seven_tables.queries.get().pk)
    preview = open_form(as_scorer, answering).send(outcome="correct", result="450", answer="Yes.")
    assert not Mail.objects.exists()
    for _ in range(2):
        forms_in(preview)[0].send(save=preview.context["seen"])
    mail = Mail.objects.get()
    assert (mail.to, "Yes." in mail.text, "pills" in mail.text) == (ADA, True, False)
    assert latest_link() == seven_tables.url("traveller", 1)


@pytest.mark.parametrize("unset", ["EMAIL_HOST", "PUBLIC_URL"])
def test_no_link_is_offered_that_cannot_be_sent(ada, client, as_scorer, settings, unset):
    setattr(settings, unset, "")
    subscribe(ada)
    assert "by e-mail" not in client.get(page_of(ada, "player")).text
    assert "Forgotten" not in client.get("/login/").text
    for page in (page_of(ada, "ask-for-results"), "/login/forgotten/", "/account/e-mail/"):
        response = as_scorer.post(page, {"email": ADA, "username": "sam"})
        assert (response.status_code, forms_in(response)) == (200, [])
        assert "is not set up" in response.text or "cannot send" in response.text
    assert not Mail.objects.exists()
