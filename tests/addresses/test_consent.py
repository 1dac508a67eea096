"""The members list, the staff's tick, unsubscribing and merging."""

import pytest
from django.test import Client

from scoring.actions.addresses.keeping import set_address
from scoring.actions.mail.outbox import queue_mail
from scoring.actions.merging import merge_players
from scoring.actions.uploads import receive
from scoring.formats.members import read_members
from scoring.models import Address, Mail
from scoring.queries.addresses.subscribers import unsubscribe_url
from tests.addresses.steps import ADA, import_list, page_of, sent_to, subscribe
from tests.page_forms import open_form

TICKED = f"Name,E-mail,Results by e-mail\nAda Birch,{ADA},yes\n"


def link_of(address):
    return unsubscribe_url(address).removeprefix("https://bridge.example")


def test_a_listed_address_is_not_consent_and_a_preview_stores_nothing(club, ada):
    receive(club, "list.csv", TICKED.encode())
    assert not Address.objects.exists()
    import_list(club, "Name,Email,Status\nAda Birch,Quokka@Example.org,Full\nCy Dunn,c@d.org,\n")
    assert set(Address.objects.values_list("player__name", "player__status", "email")) == {
        ("Ada Birch", "Full", ADA),
        ("Cy Dunn", "", "c@d.org"),
    }
    assert sent_to(ada) is None


@pytest.mark.parametrize(
    ("later", "due"),
    [
        ("Name,Email,Send results\nAda Birch,,\n", ADA),
        ("Name,Email\nAda Birch,new@example.org\n", "new@example.org"),
        ("Name,Send results\nAda Birch,No\n", None),
        ("Name,Membership status\nAda Birch,Deceased\n", None),
    ],
)
def test_a_later_list(club, ada, later, due):
    import_list(club, TICKED)
    assert sent_to(ada) == ADA
    import_list(club, later)
    assert sent_to(ada) == due


@pytest.mark.parametrize("listed", [ADA, ""])
def test_the_same_no_again_does_not_stop_one_who_has_asked_since(club, ada, listed):
    text = f"Name,Email,Send results\nAda Birch,{listed},no\n"
    import_list(club, text)
    set_address(ada, ADA, has_asked=True)
    import_list(club, text + "Cy Dunn,,\n")
    assert sent_to(ada) == ADA
    for wish in ("yes", "no"):
        import_list(club, f"Name,Send results\nAda Birch,{wish}\n")
    assert sent_to(ada) is None


@pytest.mark.parametrize("bad", ["ada", "a@b.org; c@d.org", "a@b", "a" * 250 + "@b.org"])
def test_a_bad_address_is_left_out_and_its_member_kept(bad):
    (person,), (warning,) = read_members(f"Name,Email\nAda Birch,{bad}\n".encode(), "m.csv")
    assert (person.name, person.email) == ("Ada Birch", "")
    assert warning.startswith("Line 2: ")
    assert warning.endswith("The e-mail address is left out.")


def test_one_click_unsubscribes_and_no_list_undoes_it(club, ada):
    import_list(club, TICKED)
    queue_mail(club, ADA, "Result", "", player=ada)
    link, program = link_of(ada.address), Client(enforce_csrf_checks=True)
    assert "Stop your results?" in program.get(link).text
    assert program.post(link[:-2] + "/").status_code == 410
    assert sent_to(ada) == ADA
    for _ in range(2):
        response = program.post(link, {"List-Unsubscribe": "One-Click"})
        assert (response.status_code, "You are unsubscribed" in response.text) == (200, True)
    assert not Mail.objects.exists()
    for text in (TICKED, TICKED.replace("yes", "no"), TICKED.replace("quokka", "new")):
        import_list(club, text)
        assert sent_to(ada) is None


def test_staff_tick_and_correct_and_a_stale_tab_undoes_no_unsubscribe(club, ada, as_scorer, client):
    page = page_of(ada, "edit-player")
    assert "Give an address" in open_form(as_scorer, page).send(has_asked="on").text
    import_list(club, TICKED.replace("yes", ""))
    open_form(as_scorer, page).send(email="right@example.org", has_asked="on")
    import_list(club, TICKED.replace("quokka", "other"))
    as_scorer.post(page, {"name": "Ada Birch"})  # a script that knows nothing of addresses
    assert sent_to(ada) == "right@example.org"
    stale = open_form(as_scorer, page)
    open_form(client, link_of(Address.objects.get())).send()
    assert "Nothing was saved" in stale.send(club_number="7").text
    assert sent_to(ada) is None


@pytest.mark.parametrize(
    ("kept", "duplicate", "due"),
    [
        (None, ("b@x.org", "asked"), "b@x.org"),
        (("a@x.org", "none"), ("b@x.org", "asked"), "b@x.org"),
        (("a@x.org", "asked"), ("b@x.org", "asked"), "a@x.org"),
        (("a@x.org", "stopped"), ("b@x.org", "asked"), "b@x.org"),
        (("a@x.org", "asked"), ("a@x.org", "stopped"), None),
    ],
)
def test_merging_keeps_the_right_address_and_old_links(club, ada, client, kept, duplicate, due):
    other = club.players.create(name="A Birch")
    if kept:
        subscribe(ada, *kept)
    link = link_of(subscribe(other, *duplicate))
    queue_mail(club, duplicate[0], "Confirm", "", player=other)
    merge_players(ada, other)
    assert Mail.objects.get().player == ada
    assert sent_to(ada) == due
    assert client.post(link).status_code == 200
    assert sent_to(ada) is None
