"""What a polling table sees when its players, its session or its club are changed elsewhere."""

import pytest

from scoring.actions.club_deletion import delete_club
from scoring.actions.erasing import erase_player
from scoring.actions.merging import merge_players
from scoring.actions.player_details import save_player, set_hidden
from scoring.actions.sessions import delete_session
from scoring.models import Call, Entry, Joining, LiveTable, TableCard
from tests.live.devices import Device
from tests.live.tables import Table


@pytest.fixture
def phone(live):
    phone = Device(live, 3).join()
    phone.ask("names", pair="3", seat=0, was="", name="Ada Birch")
    phone.ask("call", reason="director")
    phone.enter(1, 5)
    assert phone.state()["names"]["ns"] == ["Ada Birch", ""]
    return phone


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        (lambda ada: set_hidden(ada, True), "Name withheld"),
        (erase_player, "Name withheld"),
        (lambda ada: save_player(ada.club, ada, "Ada Reed", ""), "Ada Reed"),
        (lambda ada: merge_players(ada.club.players.create(name="A Birch"), ada), "A Birch"),
    ],
    ids=["hidden", "erased", "renamed", "merged"],
)
def test_the_next_poll_has_a_players_new_name(club, phone, change, shown):
    etag = phone.poll()["ETag"]
    change(club.players.get())
    assert phone.poll(etag).json()["names"]["ns"] == [shown, ""]


def test_a_deleted_session_leaves_its_tables(live, phone):
    delete_session(live, None)
    assert phone.state()["session"] is None


def test_a_deleted_club_takes_its_tables_records_with_it(club, phone, tmp_path):
    delete_club(club, club.slug, lambda: tmp_path)
    assert phone.poll().status_code == 404
    assert not any(m.objects.exists() for m in (Call, Entry, Joining, LiveTable, TableCard))


def test_a_clubs_codes_stop_before_its_records_have_been_cleared(
    live, phone, tmp_path, monkeypatch
):
    table = Table(live, 3)
    entry = table.entry(nth=1)
    monkeypatch.setattr("scoring.actions.club_deletion.clear_abandoned_imports", lambda: None)
    delete_club(live.club, live.club.slug, lambda: tmp_path)
    assert phone.poll().status_code == 404
    assert table.send(entry).status_code == 404
