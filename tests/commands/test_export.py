from pathlib import Path

import pytest

from clubscore.cli import main
from scoring.actions.sessions import delete_session
from scoring.bridge.engine import score_session
from scoring.formats.reading import read_session_file
from scoring.formats.writing import EXPORTS
from scoring.models import Player, editing


def export(session_id, kind, path):
    return main(["export", str(session_id), "--format", kind, "--output", str(path)])


@pytest.mark.parametrize("kind", EXPORTS)
def test_the_file_has_the_results_and_the_membership_numbers(howell, tmp_path, kind):
    player = Player.objects.create(club=howell.club, name="Una Wells", national_number="900001")
    with editing(howell, None, "Named pair 9"):
        howell.pairs.filter(number=9).update(first_player=player)
    assert export(howell.pk, kind, tmp_path / "out") == 0
    facts = read_session_file(tmp_path / "out").facts
    winner = score_session(facts).standings[0]
    assert (winner.pair.number, winner.percent) == (9, 72.5)
    assert facts.pair_by_key[winner.pair].players[0].national_number == "900001"


def test_notes_go_to_standard_error(mitchell, tmp_path, capsys):
    assert export(mitchell.pk, "csv", tmp_path / "out") == 0
    assert "Note: There are no results yet" in capsys.readouterr().err


def test_a_missing_session_or_folder_is_named(howell, seven_tables, tmp_path, capsys):
    delete_session(seven_tables, None)
    assert export(10**30, "csv", tmp_path / "out") == 1
    assert export(seven_tables.pk, "csv", tmp_path / "out") == 1
    assert export(howell.pk, "csv", tmp_path / "nowhere" / "out") == 1
    errors = capsys.readouterr().err
    assert all(cause in errors for cause in ("no session", "been deleted", "cannot be written"))
    assert not list(tmp_path.iterdir())


def test_a_full_disk_leaves_the_old_file(howell, tmp_path, monkeypatch):
    def fill_the_disk(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    (tmp_path / "out").write_text("last week")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    assert export(howell.pk, "csv", tmp_path / "out") == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["last week"]


@pytest.mark.parametrize(
    "name", ["clubscore.sqlite3", "clubscore.sqlite3-wal", "secret-key", "link"]
)
def test_the_servers_own_files_are_never_overwritten(howell, tmp_path, monkeypatch, capsys, name):
    monkeypatch.setenv("CLUBSCORE_DATA_DIR", str(tmp_path))
    for own in ("clubscore.sqlite3", "secret-key"):
        (tmp_path / own).write_text("precious")
    (tmp_path / "link").hardlink_to(tmp_path / "clubscore.sqlite3")
    output = str(tmp_path / "backups" / ".." / name)
    assert main(["export", str(howell.pk), "--format", "csv", "--output", output]) == 1
    assert "one of the server's own files" in capsys.readouterr().err
    assert (tmp_path / "clubscore.sqlite3").read_text() == "precious"


def test_an_automatic_backup_is_never_overwritten(howell, tmp_path, settings, capsys):
    settings.DATA_DIR = tmp_path
    (tmp_path / "backups").mkdir()
    (backup := tmp_path / "backups" / "daily-2025-03-10-020000.zip").write_text("precious")
    assert export(howell.pk, "csv", backup) == 1
    assert "one of the server's backups" in capsys.readouterr().err
    assert backup.read_text() == "precious"
