"""A new password by mail."""

import datetime

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.test import Client

from scoring.actions import setup
from scoring.models import Mail, Role
from tests.addresses.steps import latest_link
from tests.cast import PASSWORD
from tests.page_forms import open_form

NEW = {"password": "four spades doubled", "password_again": "four spades doubled"}


def forget(name, **headers):
    visitor = Client(**headers)
    return visitor.post("/login/forgotten/", {"username": name}, follow=True)


@pytest.fixture
def sam(scorer, as_scorer):
    form = open_form(as_scorer, "/account/e-mail/")
    assert "not your password" in form.send(email="sam@example.org", password="guess").text
    form.send(email="sam@example.org", password=PASSWORD)
    scorer.refresh_from_db()
    return scorer


def test_a_link_is_built_from_the_public_address_and_works_once(sam, client, as_scorer, settings):
    settings.ALLOWED_HOSTS = ["*"]
    forget("Sam", HTTP_HOST="elsewhere.example")
    mail, link = Mail.objects.get(), latest_link()
    assert (mail.to, mail.club, "elsewhere" in mail.text) == ("sam@example.org", None, False)
    first, second = open_form(client, link), open_form(client, link)
    assert "differ" in first.send(**NEW | {"password_again": "another one"}).text
    assert first.send(**NEW).url == "/login/"
    assert second.send(**NEW).status_code == 410
    assert client.login(username="sam", password=NEW["password"])
    assert as_scorer.get("/account/e-mail/").status_code == 302


def test_a_link_lasts_an_hour(sam, client, monkeypatch):
    forget("sam")
    later = datetime.datetime.now() + datetime.timedelta(minutes=61)
    monkeypatch.setattr(default_token_generator, "_now", lambda: later)
    assert client.post(latest_link(), NEW).status_code == 410


def test_no_name_is_given_away_and_tries_are_limited(sam, director):
    said = [forget(name).context["messages"] for name in ("sam", "sam", "dora", "nobody")]
    assert len({str(message) for (message,) in said}) == 1
    assert Mail.objects.count() == 1
    assert ["Too many" in forget("x").text for _ in range(7)] == [False] * 6 + [True]


def test_a_removed_login_cannot_be_taken_back_by_mail(sam, club, client):
    forget("sam")
    setup.remove_staff(sam.memberships.get())
    assert client.get(latest_link()).status_code == 410
    assert setup.add_staff(club, "sam", PASSWORD, Role.SCORER).user.email == ""
