"""A club's badge and colour, from the settings to a member's page."""

import base64
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scoring.actions.club_deletion import delete_club
from scoring.models import Badge, Club
from scoring.queries.identity import on_paper
from tests.page_forms import open_form
from tests.pictures import opened, plain

SETTINGS = "/clubs/riverside/settings/look/"


def upload(data):
    return SimpleUploadedFile("badge.png", data)


def save(client, **typed):
    return open_form(client, SETTINGS).send(**typed)


def icon_of(client, session):
    return re.search(r'rel="icon" href="([^"]+)"', client.get(session.get_absolute_url()).text)[1]


def test_a_new_colour_reaches_a_page_that_was_kept(client, as_director, seven_tables):
    assert "/colours/" not in client.get(seven_tables.get_absolute_url()).text
    save(as_director, colour="#7D1D3A")
    page = client.get(seven_tables.get_absolute_url()).text
    colours = client.get(re.search(r'href="(/colours/[^"]+)"', page)[1])
    assert "--brand:#7d1d3a;" in colours.text
    assert "immutable" in colours["Cache-Control"]


def test_a_badge_is_the_icon_and_is_kept_under_an_address_that_changes(
    client, as_director, seven_tables
):
    usual = icon_of(client, seven_tables)
    save(as_director, picture=upload(plain("red")))
    first = icon_of(client, seven_tables)
    served = client.get(first)
    assert (served["Content-Type"], opened(served.content).format) == ("image/webp", "WEBP")
    assert "immutable" in served["Cache-Control"]

    save(as_director, picture=upload(plain("blue")))
    second = icon_of(client, seven_tables)
    assert second != first
    assert client.get(first).url == second

    save(as_director, remove="on")
    assert icon_of(client, seven_tables) == usual
    assert not Badge.objects.exists()


def test_changing_the_colour_keeps_the_badge(as_director):
    save(as_director, picture=upload(plain()))
    save(as_director, colour="#1d3f72")
    paper = on_paper(Club.objects.get())
    assert paper.colour == "#1d3f72"
    assert opened(base64.b64decode(paper.badge.partition(",")[2])).size == (320, 320)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"colour": "#1d3f72", "picture": b"%PDF-1.7"}, "not a PNG, JPEG, WebP or GIF"),
        ({"colour": "navy", "picture": plain()}, "six digits"),
        ({"remove": "on", "picture": plain()}, "not both"),
    ],
    ids=["file", "colour", "both"],
)
def test_a_refusal_names_its_cause_and_saves_nothing(as_director, typed, cause):
    save(as_director, picture=upload(plain("blue")))
    before = Club.objects.values().get()
    assert cause in save(as_director, **typed | {"picture": upload(typed["picture"])}).text
    assert Club.objects.values().get() == before


def test_a_stale_tab_does_not_remove_a_badge_that_it_never_saw(as_director):
    save(as_director, picture=upload(plain("red")))
    stale = open_form(as_director, SETTINGS)
    save(as_director, picture=upload(plain("blue")))
    assert "someone changed the badge" in stale.send(remove="on").text
    assert Badge.objects.exists()


def test_the_badge_goes_with_its_club(as_director, club, tmp_path):
    save(as_director, picture=upload(plain()))
    delete_club(club, "riverside", lambda: tmp_path)
    assert not Badge.objects.exists()


@pytest.mark.parametrize("address", ["/colours/purple.css", "/clubs/riverside/badge/a.club"])
def test_other_addresses_are_not_found(client, club, address):
    assert client.get(address).status_code == 404


def test_the_login_wears_the_look_of_the_only_club_or_the_one_asked_for(client, club):
    assert "Riverside" in client.get("/login/").text
    Club.objects.create(name="Hilltop", slug="hilltop")
    assert "Riverside" not in client.get("/login/").text
    assert "Riverside" in client.get(SETTINGS, follow=True).text
