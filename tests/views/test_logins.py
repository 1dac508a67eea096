import pytest

from scoring.actions.sessions import delete_session
from scoring.actions.setup import remove_staff, setup_token
from scoring.models import Club, Role, User
from tests.cast import PASSWORD, add_staff

STAFF = "/clubs/riverside/settings/staff/"
SAM_AGAIN = {"username": "Sam", "password": "a new password", "role": "scorer"}


def log_in(client, password=PASSWORD):
    return client.post("/login/", {"username": "sam", "password": password})


@pytest.fixture
def removed(scorer, director, as_scorer, seven_tables):
    """Sam has some work in the history, and is still logged in."""
    delete_session(seven_tables, scorer)
    remove_staff(scorer.memberships.get())
    return scorer


def test_a_removed_login_is_told_so_and_cannot_log_in(client, as_scorer, removed):
    response = as_scorer.get("/clubs/riverside/sessions/new/")
    assert "The login sam has been removed" in response.text
    assert response["X-Login"] == "no-role"
    assert "has been removed" in log_in(client).text
    assert "removed" not in log_in(client, "a guess").text


def test_a_removed_login_comes_back_with_a_new_password(client, as_director, as_scorer, removed):
    as_director.post(STAFF, SAM_AGAIN)
    assert removed.memberships.get().role == Role.SCORER
    assert as_scorer.get("/clubs/riverside/sessions/new/").url.startswith("/login/")
    assert log_in(client, "a new password").status_code == 302
    assert "has a login here already" in as_director.post(STAFF, SAM_AGAIN).text


def test_another_club_cannot_take_a_removed_logins_name(as_outsider, removed):
    assert "is taken" in as_outsider.post("/clubs/hilltop/settings/staff/", SAM_AGAIN).text


def test_one_who_works_elsewhere_comes_back_with_their_own_password(
    client, as_director, outsider, removed
):
    outsider.memberships.get().club.memberships.create(user=removed, role=Role.SCORER)
    assert "their own password" in as_director.post(STAFF, SAM_AGAIN, follow=True).text
    assert log_in(client).status_code == 302


def test_a_director_who_changes_their_own_password_stays_logged_in(as_director, director):
    sent = {"role": "director", "password": "a new password"}
    as_director.post(f"{STAFF}{director.memberships.get().pk}/", sent)
    assert User.objects.get().check_password("a new password")
    assert as_director.get(STAFF).status_code == 200


def test_a_director_who_removes_their_own_login_is_warned(as_director, director, club):
    add_staff(club, "dan", Role.DIRECTOR)
    address = f"{STAFF}{director.memberships.get().pk}/remove/"
    assert "your own login" in as_director.get(address).text
    assert "Logged in as" not in as_director.post(address, follow=True).text


@pytest.mark.parametrize(("name", "slug"), [("Łódź", "lodz"), ("北京桥牌", "club-2")])
def test_the_first_club_gets_a_usable_address_of_its_own(client, db, name, slug):
    Club.objects.create(name="Demo", slug="club", is_demo=True)
    sent = {"name": name, "time_zone": "UTC", "username": "dora", "password": PASSWORD}
    response = client.post(f"/setup/{setup_token()}/", sent | {"password_again": PASSWORD})
    assert response.url == f"/clubs/{slug}/settings/"
