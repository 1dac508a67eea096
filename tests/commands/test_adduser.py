import io

import pytest

from clubscore.cli import main
from scoring.models import Club, Membership, User
from tests.cast import PASSWORD

pytestmark = pytest.mark.django_db

NEW = "a new long password"


@pytest.fixture
def adduser(monkeypatch):
    def run(name, role="scorer", password=NEW, typed=None):
        keyboard = io.StringIO()
        keyboard.isatty = lambda: typed is not None
        monkeypatch.setattr("sys.stdin", keyboard)
        monkeypatch.setattr("getpass.getpass", lambda prompt: typed.pop(0))
        monkeypatch.setenv("CLUBSCORE_PASSWORD", "" if typed else password)
        return main(["adduser", name, "--club", "riverside", "--role", role])

    return run


def test_it_adds_a_user_and_says_that_it_made_the_club(adduser, capsys, client):
    assert adduser("dora", "director") == 0
    assert str(Membership.objects.get()) == "dora, director of Riverside"
    assert client.login(username="dora", password=NEW)
    assert "Created the club" in capsys.readouterr().err


def test_it_resets_a_password_whatever_the_case_of_the_name(adduser, scorer):
    assert adduser("Sam") == 0
    assert User.objects.get().check_password(NEW)


def test_with_no_password_it_changes_only_the_role(adduser, scorer):
    assert adduser("sam", "director", password="") == 0
    assert Membership.objects.get().role == "director"
    assert User.objects.get().check_password(PASSWORD)


def test_one_login_can_serve_two_clubs(adduser, club, outsider):
    adduser("otto")
    roles = outsider.memberships.values_list("club__slug", "role")
    assert dict(roles) == {"hilltop": "director", "riverside": "scorer"}


def test_the_last_director_stays_one(adduser, director, capsys):
    assert adduser("dora", "scorer") == 1
    assert "needs a director" in capsys.readouterr().err
    assert User.objects.get().check_password(PASSWORD)


def test_it_asks_twice_at_a_terminal(adduser, capsys):
    assert adduser("sam", typed=[NEW, "a slip of the hand"]) == 1
    assert "differ" in capsys.readouterr().err
    assert adduser("sam", typed=[NEW, NEW]) == 0
    assert User.objects.get().check_password(NEW)


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [
        ("sam smith", NEW, "cannot be a user name"),
        ("", NEW, "cannot be a user name"),
        ("s" * 61, NEW, "at most 60"),
        ("sam", "q7!x", "too short"),
        ("sam", "password", "too common"),
        ("sam", "", "needs a password"),
    ],
)
def test_bad_input_is_named_and_stores_nothing(adduser, capsys, name, password, cause):
    assert adduser(name, password=password) == 1
    assert cause in capsys.readouterr().err
    assert (User.objects.count(), Club.objects.count()) == (0, 0)
