"""Records this version for later ones to be tested against: `python -m tests.releases.record`."""

import json
import lzma
import os
import sqlite3
import sys
import tempfile
from contextlib import closing
from importlib import metadata
from pathlib import Path

import django

KEPT_OF_THE_SEASON = 3


def furnish():
    """A few of the demo's sessions, and whatever it takes to put every model to use."""
    import datetime

    from scoring.actions import rulings
    from scoring.actions.file_import import import_file, new_upload
    from scoring.actions.merging import merge_players
    from scoring.actions.sessions import delete_session
    from scoring.actions.undo import undo
    from scoring.bridge.rules import Method
    from scoring.bridge.rulings import Ruling
    from scoring.demo.club import ensure_demo_club
    from scoring.formats.reading import Choices, read_session
    from scoring.models import Role
    from tests.cast import TUESDAY, WORKED, add_staff
    from tests.releases.busy_night import play_busy_night

    club = ensure_demo_club(datetime.date(2026, 1, 9))
    director = add_staff(club, "dora", Role.DIRECTOR)
    season = list(club.sessions.order_by("date"))[2:]
    for session in season[:-KEPT_OF_THE_SEASON]:
        if session.sections.count() == 1:
            session.delete()
    latest = club.sessions.exclude(published_at=None).latest("date")
    rows = list(latest.rows.filter(board__number=1).order_by("pk"))
    for row, text in zip(rows, ["40% 430 + 60% -50", "-50 / 450", "NP / A60"], strict=False):
        rulings.give_ruling(row, director, Ruling.parse(text), "Misexplained bid")
    fouled = latest.boards.get(number=5)
    rulings.foul_board(fouled, director, [row.pk for row in fouled.rows.all()[:2]], "Two cards")
    for pair in latest.pairs.order_by("pk")[:2]:
        rulings.give_penalty(pair, director, 25, "Slow play")
    undo(latest, director, latest.changes.latest("revision").revision)
    rulings.set_ranked(latest.pairs.latest("pk"), director, False, "Stand-by pair")

    club.movements.create(name="Ours", stored_movement=latest.sections.get().stored_movement)
    merge_players(club.players.get(name="Ada Birch"), club.players.get(name="A. Birch"))
    hidden = latest.pairs.earliest("pk").first_player
    hidden.hidden, hidden.national_number = True, "900001"
    hidden.save()
    for name, method in (("tuesday-howell.csv", "butler"), ("seven-tables-one-board.csv", None)):
        data = (WORKED / name).read_bytes()
        reading = read_session(data, name, Choices(date=TUESDAY, method=method and Method(method)))
        imported = import_file(new_upload(club, name, data), director, reading, publish=True)
    delete_session(imported.session, director)
    play_busy_night(club)
    return club


def main():
    folder = Path(__file__).parent / metadata.version("clubscore")
    if folder.exists():
        sys.exit(f"{folder.name} is recorded already, and a record is never remade.")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(CLUBSCORE_DATA_DIR=scratch, DJANGO_SETTINGS_MODULE="clubscore.settings")
        django.setup()
        from django.apps import apps
        from django.test import Client

        from clubscore.cli import main as clubscore
        from clubscore.commands.database import open_database
        from tests.releases.interface import interface
        from tests.releases.python_names import RECORDS, python_names

        with open_database():
            club, client = furnish(), Client()
        client.force_login(club.memberships.latest("pk").user)
        results = {
            session.url("results-json"): client.get(session.url("results-json")).json()
            for session in club.sessions.filter(deleted_at=None).order_by("pk")
        }
        client.logout()
        counts = {
            m.__name__: m.objects.count() for m in apps.get_app_config("scoring").get_models()
        }
        assert all(counts.values()), f"Every model must be in use: {counts}"

        folder.mkdir()
        (folder / "interface.txt").write_text("\n".join(sorted(interface())) + "\n")
        names = "\n".join(python_names()).encode()
        (RECORDS / f"{folder.name}.txt.xz").write_bytes(lzma.compress(names))
        expected = json.dumps({"counts": counts, "results": results})
        (folder / "expected.json.xz").write_bytes(lzma.compress(expected.encode()))
        assert clubscore(["backup", str(folder / "backup.zip")]) == 0
        with closing(sqlite3.connect(Path(scratch, "clubscore.sqlite3"))) as database:
            database.execute("VACUUM INTO ?", [str(copy := Path(scratch, "copy"))])
        (folder / "clubscore.sqlite3.xz").write_bytes(lzma.compress(copy.read_bytes()))


if __name__ == "__main__":
    main()
