"""An import, which is written out of sight and shown in one commit."""

import datetime
from dataclasses import replace

import pytest
from django.db.models import F

from clubscore.cli import main
from scoring.actions.batch import storing
from scoring.actions.importing import import_session
from scoring.actions.rescoring import is_stale
from scoring.formats.reading import read_session
from scoring.models import Club, ClubSession, Pair, staging
from scoring.models.snapshot import FACT_COLUMNS, Snapshot
from scoring.queries.results import results_of
from tests.formats.random_sessions import random_session
from tests.imports.nights import night

SEASON = {f"{day}": night(f"2025-03-{day}", seed=day, boards=3) for day in range(11, 17)}


class Killed(BaseException):
    pass


@pytest.fixture
def once_staged(monkeypatch):
    """Runs something between the staging and the last transaction, the first time."""

    def arrange(event):
        stage = storing._Batch._stage

        def stage_and_then(self, plan):
            monkeypatch.setattr(storing._Batch, "_stage", stage)
            staged = stage(self, plan)
            event()
            return staged

        monkeypatch.setattr(storing._Batch, "_stage", stage_and_then)

    return arrange


def held_by(session):
    """All that is stored about it, without ids."""
    results, snapshot = results_of(session, for_staff=True, deals=True), Snapshot.of(session.pk)
    rows = snapshot.records["row"].values()
    return {
        "session": [
            getattr(snapshot.session, column)
            for column in FACT_COLUMNS["session"]
            if column != "published_at"
        ],
        "revision": (session.revision, session.is_published),
        "history": list(session.changes.values_list("revision", "summary", "is_correction")),
        "pairs": [(pair.key, pair.names, pair.handicap) for pair in results.facts.pairs],
        "lines": [line._replace(id=None) for line in results.facts.lines],
        "points": [(row.version, row.ns_points, row.ew_points) for row in rows],
        "standings": results.standings,
    }


def test_it_stores_what_importing_one_by_one_would(command, club, monkeypatch):
    monkeypatch.setattr(staging, "ROWS_AT_ONCE", 4)
    other = Club.objects.create(name="Other", slug="other")
    Club.objects.update(uses_handicaps=True)
    for text in SEASON.values():
        import_session(other, None, read_session(text.encode(), "night").facts, publish=True)
    first, *rest = SEASON
    command("--club", "riverside", "--publish", first=SEASON[first])
    command("--club", "riverside", "--publish", **{day: SEASON[day] for day in reversed(rest)})

    ours, theirs = (each.sessions.order_by("date") for each in (club, other))
    assert [held_by(session) for session in ours] == [held_by(session) for session in theirs]
    assert Pair.objects.filter(session__club=club).exclude(handicap=0).exists()
    assert not any(map(is_stale, ours))
    assert club.uploads.filter(session__club=club).count() == len(SEASON)
    assert Club.with_stand_ins.count() == 2


@pytest.mark.parametrize("seed", range(8))
def test_lines_are_stored_with_the_points_that_a_rescore_gives(club, seed, monkeypatch):
    monkeypatch.setattr(staging, "ROWS_AT_ONCE", 7)
    facts = replace(random_session(seed), date=datetime.date(2025, 3, 10))
    session = import_session(club, None, facts)
    assert session.rows.count() == len(facts.lines)
    assert not is_stale(session)


def test_a_killed_import_shows_nothing_and_is_cleared_away_later(
    command, once_staged, monkeypatch, client, capsys, tmp_path
):
    def kill():
        raise Killed

    once_staged(kill)
    with monkeypatch.context() as dying:
        dying.setattr(storing._Batch, "clear_away", lambda self: None)
        with pytest.raises(Killed):
            command("--club", "new", "--publish", **SEASON)

    left = ClubSession.objects.first()
    assert not Club.objects.exists()
    assert client.get(f"/clubs/{left.club.slug}/sessions/{left.pk}/").status_code == 404
    assert "unfinished" not in client.get("/").text
    assert main(["export", str(left.pk), "--format", "csv", "--output", str(tmp_path / "x")]) == 1
    main(["rescore", "--check"])
    assert "0 sessions checked" in capsys.readouterr().out

    command("--club", "new", one=night())
    assert ClubSession.objects.count() == len(SEASON) + 1  # it might still be running
    Club.with_stand_ins.update(staging_at=F("staging_at") - datetime.timedelta(hours=2))
    command("--club", "new", two=night("2025-04-01"))
    assert ClubSession.objects.count() == 2
    assert Club.with_stand_ins.get().slug == "new"


@pytest.mark.parametrize("slug", ["riverside", "new"])
@pytest.mark.parametrize("files", [{"one": night()}, SEASON], ids=["small", "large"])
def test_a_failed_last_transaction_leaves_nothing(command, club, monkeypatch, slug, files):
    def fail(*_):
        raise Killed

    monkeypatch.setattr(storing, "_show", fail)
    with pytest.raises(Killed):
        command("--club", slug, **files)
    assert list(Club.with_stand_ins.all()) == [club]
    assert not ClubSession.objects.exists()


def test_a_player_added_meanwhile_is_not_doubled(command, club, once_staged):
    once_staged(lambda: club.players.create(name="Ada Alder"))
    command(**SEASON)
    assert club.players.get(name="Ada Alder").first_in.count() == len(SEASON)
    assert ClubSession.objects.count() == len(SEASON)


@pytest.mark.parametrize("slug", ["riverside", "new"])
def test_a_night_imported_meanwhile_is_not_doubled(command, club, once_staged, slug):
    once_staged(lambda: command("--club", slug, other=SEASON["12"]))
    paths, _ = command("--club", slug, **SEASON)
    assert sorted(paths) == sorted(each.get_absolute_url() for each in ClubSession.objects.all())
    assert not Club.with_stand_ins.exclude(staging_at=None)


def test_an_import_that_was_given_up_stores_nothing(command, club, once_staged, monkeypatch):
    def give_up():
        monkeypatch.setattr(staging, "ABANDONED_AFTER", datetime.timedelta(0))
        staging.clear_abandoned_imports()

    once_staged(give_up)
    assert "given up" in command(status=1, **SEASON)[1]
    assert not club.sessions.exists()
