"""Deleting a club, by command and in the browser."""

import io

import pytest

from clubscore.backups.reading import open_backup
from clubscore.cli import main
from scoring.actions.club_deletion import delete_club
from scoring.actions.dealing import deal_set, record_copy, use_set
from scoring.actions.pairs import name_pairs
from scoring.bridge.refusal import Refusal
from scoring.models import Club, ClubSession, DealtSet, Player, Role, SentFile, SetCopy, User
from tests.cast import start_mitchell

PAGE = "/clubs/riverside/settings/delete/"


@pytest.fixture(autouse=True)
def backups(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return tmp_path / "backups"


@pytest.fixture
def keyboard(monkeypatch):
    def type_(words, is_terminal=True):
        stream = io.StringIO(words)
        stream.isatty = lambda: is_terminal
        monkeypatch.setattr("sys.stdin", stream)

    return type_


def test_it_backs_up_and_then_deletes_that_club_alone(howell, director, scorer, outsider, backups):
    hilltop = outsider.memberships.get().club
    hilltop.memberships.create(user=scorer, role=Role.SCORER)
    kept = start_mitchell(hilltop, 3, 3, 1)
    name_pairs(howell, director, {(howell.pairs.first().pk, "first_player"): "Ada Birch"})
    SentFile.objects.create(session=howell, marked_at=howell.published_at, digest="a")
    use_set(dealt := deal_set(howell.club, "Pairs", howell.date, 2), howell, director)
    record_copy(dealt, director, "dup")
    assert main(["deleteclub", "riverside", "--confirm", "riverside"]) == 0
    assert list(Club.with_stand_ins.all()) == [hilltop]
    assert list(ClubSession.objects.all()) == [kept]
    assert not Player.objects.exists()
    assert set(User.objects.all()) == {scorer, outsider}
    (path,) = backups.glob("before-deleting-riverside-*.zip")
    with open_backup(path) as backup:
        assert backup.tables[ClubSession._meta.db_table].rows == 2
        assert backup.tables[SentFile._meta.db_table].rows == 1
        assert backup.tables[DealtSet._meta.db_table].rows == 1
        assert backup.tables[SetCopy._meta.db_table].rows == 1


@pytest.mark.parametrize(
    ("typed", "is_terminal", "goes"),
    [
        ("riverside\n", True, True),
        ("y\n", True, False),
        ("", True, False),
        ("riverside\n", False, False),
    ],
)
def test_only_the_typed_slug_deletes_it(club, keyboard, typed, is_terminal, goes):
    keyboard(typed, is_terminal)
    assert main(["deleteclub", "riverside"]) == (0 if goes else 1)
    assert Club.objects.exists() != goes


def test_an_unknown_club_is_refused_with_the_known_ones(club, capsys):
    assert main(["deleteclub", "riversid", "--confirm", "riversid"]) == 1
    assert "are: riverside" in capsys.readouterr().err


def test_nothing_goes_without_a_backup(as_director, backups):
    backups.write_text("a file in the folder's place")
    assert "the backup failed" in as_director.post(PAGE, {"slug": "riverside"}).text
    assert Club.objects.exists()


def test_nothing_goes_that_the_backup_missed(club, backups):
    with pytest.raises(Refusal, match="someone is changing"):
        delete_club(club, "riverside", lambda: start_mitchell(club, 3, 3, 1))
    assert Club.objects.exists()


def test_a_director_deletes_it_by_typing_its_address(as_director, seven_tables):
    assert "1 session, 0 players, 0 ladders and 1 login" in as_director.get(PAGE).text
    assert "type exactly: riverside" in as_director.post(PAGE, {"slug": "yes"}).text
    assert "is deleted" in as_director.post(PAGE, {"slug": "riverside"}, follow=True).text
    assert as_director.get(seven_tables.get_absolute_url()).status_code == 404
