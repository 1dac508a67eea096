"""Stored teams, Swiss events and individuals, downloaded and imported again."""

import pytest

from scoring.actions.sessions import publish
from scoring.formats.reading import read_session
from scoring.formats.writing import EXPORTS
from scoring.models import Player
from scoring.queries.results import results_of
from tests.events.nights import (
    enter,
    name_everybody,
    play_round,
    start_individual,
    start_swiss_pairs,
    start_swiss_teams,
    start_whist,
)
from tests.formats.test_event_round_trip import LEAGUE, export, ranking, said
from tests.imports.conftest import command  # noqa: F401


def whist(club):
    """One match is over, one is at a single table, and team 3 lacks its second player."""
    session = start_whist(club)
    name_everybody(session, each=5)
    session.entrant_players.get(entrant__number=3, place=2).delete()
    for board, ns, text in [(3, 1, "-140"), (3, 3, "-500"), (4, 1, "620"), (4, 3, "620")]:
        enter(session, board, ns, text)
    enter(session, 5, 2, "110")
    return session


def swiss_teams(club):
    play_round(session := start_swiss_teams(club, 5, 3, 2), 1)
    return session


def swiss_pairs(club):
    play_round(session := start_swiss_pairs(club, 7, 3, 2), 1)
    return session


def individual(club):
    session = start_individual(club)
    name_everybody(session, each=1)
    enter(session, 1, "8-1", "420")
    enter(session, 1, "2-6", "-50")
    return session


@pytest.mark.parametrize("night", [whist, swiss_teams, swiss_pairs, individual])
def test_each_download_imports_as_the_same_session(night, club, as_scorer, command):  # noqa: F811
    session = night(club)
    expected, players = said(results_of(session, for_staff=True).facts), Player.objects.count()
    page = as_scorer.get(session.url("downloads")).content.decode()
    for kind in EXPORTS:
        address = session.url("export", kind)
        assert address in page
        data = as_scorer.get(address).content
        command("--as-new", night=data)
        assert said(results_of(club.sessions.latest("pk"), for_staff=True).facts) == expected, kind
    assert Player.objects.count() == players


@pytest.mark.parametrize("night", [whist, swiss_pairs, individual])
def test_its_own_export_changes_nothing_in_a_session(night, club, as_scorer, command):  # noqa: F811
    session = night(club)
    for kind in ("usebio", "pbn", "json"):
        data = as_scorer.get(session.url("export", kind)).content
        assert "It changes nothing" in command("--update", night=data)[1], kind


def test_a_hidden_name_keeps_its_place_and_is_in_no_public_file(club, client):
    publish(session := whist(club), None)
    Player.objects.filter(name="Bob Abbot").update(hidden=True)
    addresses = [session.url("export", kind) for kind in EXPORTS] + [session.url("results-json")]
    for address in addresses:
        data = client.get(address).content
        facts = read_session(data, address).facts
        assert b"Bob Abbot" not in data
        names = {pair.tag: pair.names for pair in facts.pairs}
        assert names["1-1-2"] == "Ann Abbot & Name withheld"
        assert names["1-3-4"] == "Cat Abbot & Dan Abbot"
        assert ranking(facts) == ranking(results_of(session).facts)


def test_totals_alone_can_be_downloaded(club, client, command):  # noqa: F811
    command("--publish", "--date", "2025-03-10", league=export(LEAGUE, "json").data)
    session = club.sessions.get()
    assert session.url("export", "csv") in client.get(session.url("downloads")).content.decode()
