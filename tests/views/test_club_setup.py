from django.test import Client

from scoring.actions.setup import setup_token
from scoring.models import Club, Role
from tests.cast import PASSWORD, add_staff

FIRST = {
    "name": "Old Mill BC",
    "time_zone": "Europe/London",
    "username": "dora",
    "password": PASSWORD,
    "password_again": PASSWORD,
}
SETTINGS = {"name": "Riverside", "time_zone": "UTC", "paper": "Letter", "trick_notation": "making"}
STAFF = "/clubs/riverside/settings/staff/"


def test_the_link_creates_a_club_and_its_director_once(client, db):
    add_staff(Club.objects.create(name="Demo", slug="demo", is_demo=True), "demo", Role.DIRECTOR)
    link = f"/setup/{setup_token()}/"
    assert client.post("/setup/guess/", FIRST).status_code == 404
    response = client.post(link, FIRST, follow=True)
    assert response.request["PATH_INFO"] == "/clubs/old-mill-bc/settings/"
    assert "open Results and press New session" in response.text
    assert Client().get(link).status_code == 404


def test_the_link_takes_over_a_club_that_an_import_made(client, howell):
    client.post(f"/setup/{setup_token()}/", FIRST)
    assert Club.objects.get().memberships.get().role == Role.DIRECTOR


def test_a_weak_or_mistyped_password_is_refused(client, db):
    response = client.post(f"/setup/{setup_token()}/", FIRST | {"password": "bridge"})
    assert "too short" in response.text
    assert "passwords differ" in response.text
    assert not Club.objects.exists()


def test_a_director_sets_each_rule(as_director, club):
    own = {"preset": "own", "factoring": "scale", "round_boards": "0.1", "fixed_averages": "on"}
    as_director.post("/clubs/riverside/settings/", SETTINGS | own)
    club.refresh_from_db()
    rules = club.rules
    assert (rules.factoring, rules.round_boards, rules.fixed_averages) == ("scale", "0.1", True)
    assert club.paper == "Letter"


def test_a_new_scorer_can_log_in_whatever_the_letter_case(as_director, client):
    as_director.post(STAFF, {"username": "sam", "password": PASSWORD, "role": "scorer"})
    response = client.post("/login/", {"username": "Sam", "password": PASSWORD}, follow=True)
    assert "New session" in response.text


def test_a_director_cannot_take_over_another_clubs_login(as_director, outsider, club):
    taken = as_director.post(STAFF, {"username": "OTTO", "password": PASSWORD, "role": "scorer"})
    assert "is taken" in taken.text
    shared = club.memberships.create(user=outsider, role=Role.SCORER)
    reset = as_director.post(f"{STAFF}{shared.pk}/", {"role": "scorer", "password": "mine now!"})
    assert "another club" in reset.text
    outsider.refresh_from_db()
    assert outsider.check_password(PASSWORD)


def test_the_last_director_stays(as_director, director):
    address = f"{STAFF}{director.memberships.get().pk}/"
    assert "needs a director" in as_director.post(address, {"role": "scorer"}).text
    assert "needs a director" in as_director.post(f"{address}remove/").text
