"""A ladder is kept for everyone, and never outlives what it shows."""

import datetime

import pytest

from scoring.actions import sessions
from scoring.actions.erasing import erase_player
from scoring.actions.ladders import delete_ladder, save_ladder
from scoring.actions.merging import merge_players
from scoring.actions.player_details import save_player, set_hidden
from scoring.bridge.table_result import TableResult
from scoring.models import editing
from scoring.printing import ladder as printing
from scoring.queries import ladders
from scoring.views import ladders as views
from tests.pages import pdf_text, table_rows, text_of
from tests.season import play, queries_for

ADA, OAK, KIT = "Ada Birch 1 score 50.00%", "Ada Oak 1 score 50.00%", "Kit Alder 1 score 0.00%"
FINN, WITHHELD = "Finn Reed 1 score 100.00%", "Name withheld 1 score 100.00%"


class Spring:
    """Ada has 50% on the 4th, Finn 100% on the 11th, and Kit 0% in a draft."""

    def __init__(self, club):
        self.club = club
        self.ladder = club.ladders.create(name="A", first_date="2025-03-01", last_date="2025-03-31")
        self.address = self.ladder.get_absolute_url()
        self.first = play(club, "2025-03-04", {1: "Ada Birch"})
        self.second = play(club, "2025-03-11", {4: "Finn Reed"})
        self.draft = play(club, "2025-03-18", {7: "Kit Alder"}, publish=False)
        self.ada, self.finn = (club.players.get(name__startswith=name) for name in ("Ada", "Finn"))

    def rows(self, client):
        return [" ".join(row[1:]) for row in table_rows(client.get(self.address))[1:]]


@pytest.fixture
def spring(club):
    return Spring(club)


def retype(session):
    """North-South 1 get a top."""
    with editing(session):
        row = session.rows.get(ns__number=1)
        row.result = TableResult.of_score(990)
        row.save()


def move_to_april(session):
    april = datetime.date(2025, 4, 1)
    sessions.change_details(session, None, title=session.title, date=april, rules=session.rules)


def one_for_another(spring):
    """The count of sessions and the sum of their revisions stay as they were."""
    sessions.delete_session(spring.second, None)
    play(spring.club, "2025-03-25", {7: "Mo Larch"})


CHANGES = {
    "a correction": (lambda s: retype(s.first), ["Ada Birch 1 score 100.00%", FINN]),
    "publishing": (lambda s: sessions.publish(s.draft, None), [FINN, ADA, KIT]),
    "unpublishing": (lambda s: sessions.unpublish(s.second, None), [ADA]),
    "deleting": (lambda s: sessions.delete_session(s.second, None), [ADA]),
    "an import": (lambda s: play(s.club, "2025-03-25", {7: "Kit Alder"}), [FINN, ADA, KIT]),
    "one for another": (one_for_another, [ADA, "Mo Larch 1 score 0.00%"]),
    "a new date": (lambda s: move_to_april(s.second), [ADA]),
    "a merge": (lambda s: merge_players(s.ada, s.finn), ["Ada Birch 2 scores 75.00%"]),
    "a new name": (lambda s: save_player(s.club, s.ada, "Ada Oak", ""), [FINN, OAK]),
    "hiding": (lambda s: set_hidden(s.finn, True), [WITHHELD, ADA]),
    "erasing": (lambda s: erase_player(s.finn), [WITHHELD, ADA]),
    "its settings": (lambda s: save_ladder(s.ladder, last_date="2025-03-10"), [ADA]),
}


@pytest.mark.parametrize(("change", "after"), CHANGES.values(), ids=CHANGES)
def test_a_change_shows_at_once(spring, client, as_scorer, change, after):
    for visitor in (client, as_scorer):
        assert spring.rows(visitor) == [FINN, ADA]
    change(spring)
    for visitor in (client, as_scorer):
        assert spring.rows(visitor) == after


def test_a_later_view_costs_one_query_whatever_is_typed_into_a_draft(spring, client):
    client.get(spring.address)
    retype(spring.draft)
    play(spring.club, "2025-04-01", {1: "Ada Birch"})
    assert queries_for(client, spring.address) == 1


def test_those_logged_in_share_the_table_and_not_the_page(
    spring, client, as_director, as_outsider, monkeypatch
):
    assert "Edit" in text_of(as_director.get(spring.address))
    monkeypatch.delattr(ladders, "ladder_table")
    assert "dora" not in client.get(spring.address).text
    assert "Logged in as otto" in as_outsider.get(spring.address).text
    assert "Edit" not in text_of(as_outsider.get(spring.address))


def test_a_session_published_for_a_moment_is_not_kept(spring, client, monkeypatch):
    def published_meanwhile(ladder):
        sessions.publish(spring.draft, None)
        return ladders.ladder_summary(ladder)

    with monkeypatch.context() as patch:
        patch.setattr(views, "ladder_summary", published_meanwhile)
        assert KIT in spring.rows(client)
    sessions.unpublish(spring.draft, None)
    assert spring.rows(client) == [FINN, ADA]


def test_a_deleted_ladder_or_another_clubs_address_is_not_served(spring, client, outsider):
    client.get(spring.address)
    assert client.get(spring.address.replace("riverside", "hilltop")).status_code == 404
    delete_ladder(spring.ladder)
    assert client.get(spring.address).status_code == 404


def test_one_visitors_query_is_in_nobody_elses_page(spring, client):
    assert "from=mail" in client.get(spring.address, {"from": "mail"}).text
    assert "from=mail" not in client.get(spring.address).text


def test_a_rows_address_outlasts_its_place_but_not_its_name(spring, client):
    address = f"{spring.address}scores/{ladders.ladder_table(spring.ladder).rows[1].token}/"
    retype(spring.first)
    assert "Ada Birch 100.00% 1 score, equal 1st" in text_of(client.get(address))
    set_hidden(spring.ada, True)
    assert client.get(address).status_code == 404


def test_a_long_ladders_sheet_leaves_out_the_scores_and_is_kept(spring, client, monkeypatch):
    monkeypatch.setattr(printing, "MOST_SCORES", 1)
    address = f"{spring.address}print/ladder.pdf"
    sheet = pdf_text(client.get(address))
    assert "1 Finn Reed 100.00% 1 2 Ada Birch 50.00% 1" in sheet
    assert "too many to print" in sheet
    assert queries_for(client, address) == 1
