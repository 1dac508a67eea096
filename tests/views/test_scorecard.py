import re

import pytest

from scoring.actions.pairs import name_pairs
from scoring.actions.sessions import unpublish
from tests.cast import import_text
from tests.pages import table_rows

# Pair 1 meets pair 3 on boards 1 and 3, for a top and an average, and pair 4 between, for a bottom.
NIGHT = "board,ns,ew,score\n1,1,3,420\n1,2,4,170\n2,1,4,-100\n2,2,3,140\n3,1,3,90\n3,2,4,90\n"


@pytest.fixture
def night(club):
    session = import_text(club, NIGHT)
    one, three = (session.pairs.get(number=number).pk for number in (1, 3))
    names = {(one, "first_player"): "Ada Birch", (one, "second_player"): "Zelda Quarry"}
    name_pairs(session, None, names | {(three, "first_player"): "Colin Dale"})
    return session


def records_on(page):
    return re.findall(r'<a href="[^"]*/players/\d+/">([^<]*)</a>', page.text)


def test_boards_are_grouped_by_opponents_with_the_result_against_them(client, night):
    rows = table_rows(client.get(night.url("scorecard", "1")))[1:]
    assert [row[0] for row in rows] == ["v pair 3 Colin Dale 75%", "1", "3", "v pair 4", "2"]


def test_at_imps_the_result_against_opponents_is_a_sum(client, club):
    session = import_text(club, NIGHT, method="cross-imps")  # 420 v 170 is 6 IMPs
    assert table_rows(client.get(session.url("scorecard", "1")))[1] == ["v pair 3 +6"]


def test_names_lead_to_records(client, night):
    page = client.get(night.url("scorecard", "1"))
    assert records_on(page) == ["Ada Birch", "Zelda Quarry", "Colin Dale"]
    for address in re.findall(r'href="([^"]*/players/\d+/)"', page.text):
        assert client.get(address).status_code == 200


def test_a_hidden_player_leads_nowhere(client, club, night):
    club.players.filter(name="Zelda Quarry").update(hidden=True)
    assert records_on(client.get(night.url("scorecard", "1"))) == ["Ada Birch", "Colin Dale"]


def test_a_draft_leads_to_no_record_since_there_may_be_none(as_scorer, night):
    unpublish(night, None)
    assert records_on(as_scorer.get(night.url("scorecard", "1"))) == []


def test_a_traveller_marks_tops_and_bottoms_unless_the_board_is_flat(client, night):
    def marks(board):
        page = client.get(night.url("traveller", board)).text
        return re.findall(r"for-(?:ns|ew) (\w+)", page)

    assert marks(1) == ["top", "bottom", "bottom", "top"]
    assert marks(3) == []


def test_the_figures_of_a_very_large_recap_lead_to_travellers(client, night, monkeypatch):
    monkeypatch.setattr("scoring.tables.recap.MOST_RESULTS_EXPLAINED", 5)
    assert client.get(night.url("recap")).text.count('<a href="../boards/2/" tabindex="-1">') == 4
