import pytest

from scoring.bridge.engine import score_session
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Event
from scoring.formats.reading import Choices, read_session
from tests.formats.test_bws import entry, night

MATCH = [
    {"Section": 1, "Table": table, "Round": 1, "NSPair": table, "EWPair": 3 - table}
    | {"LowBoard": 1, "HighBoard": 1}
    for table in (1, 2)
]
# 420 against -50 is 10 IMPs.
OPEN = entry(1, "4 S", "=", Board=1, PairEW=2)
CLOSED = entry(2, "4 S", "-1", Board=1, PairEW=1)


def score(*entries, scoring_type=4, event=None, **tables):
    data = night(
        *entries, RoundData=MATCH, Section=[{"ID": 1, "ScoringType": scoring_type}], **tables
    )
    return score_session(read_session(data, "t.bws", Choices(vp="none", event=event)).facts)


@pytest.mark.parametrize("said", [{}, {"scoring_type": 1, "event": Event.TEAMS}])
def test_pairs_have_their_teams_numbers(said):
    (match,) = score(OPEN, CLOSED, **said).matches
    assert match.points == (10, -10)


def test_a_board_at_one_table_leaves_the_match_incomplete():
    (match,) = score(OPEN).matches
    assert (match.state, match.points) == ("incomplete", None)


def test_a_team_is_its_players_at_both_tables():
    seats = [(1, "N", "Al Ash"), (1, "E", "Bo Box"), (2, "W", "Cy Elm")]
    rows = [{"Section": 1, "Table": t, "Direction": seat, "Name": name} for t, seat, name in seats]
    first, _ = score(OPEN, CLOSED, PlayerNumbers=rows).facts.entrants
    assert [player.name for player in first.players] == ["Al Ash", "Cy Elm"]


def test_one_table_the_wrong_way_round_cannot_be_compared():
    (match,) = score(OPEN, CLOSED | {"Remarks": "Wrong direction"}).matches
    assert match.points is None
    assert "ruling" in match.note


def test_teams_cannot_be_scored_as_pairs():
    with pytest.raises(Refusal, match="cannot be read as a pairs session"):
        score(OPEN, CLOSED, event=Event.PAIRS)
