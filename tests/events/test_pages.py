"""What members see of teams, a Swiss and an individual."""

from scoring.queries.sheets import Sheets
from tests.events import nights


def test_teams_are_ranked_by_name_in_victory_points(club, client):
    session = nights.import_swiss_teams(club, vp="0,4,9")
    sheets = Sheets(session)
    ranked = [(each.names, sheets.score_words(each)) for each in sheets.ranking[0].pairs]
    assert ranked == [
        ("Team 3", "6 VPs"),
        ("Team 1", "4 VPs"),
        ("Team 2", "2 VPs"),
        ("Team 4", "0 VPs"),
    ]
    assert {pair.label for pair in sheets.pairs.values()} == set("1234")
