"""Teams and individuals in PBN. The victory points are from the WBF's scale for 8 boards."""

from fractions import Fraction

import pytest

from scoring.bridge.engine import score_session
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Event
from scoring.formats.reading import Choices, read_session

LEAGUE = """[Event "League"]
[Board "202"]
[Competition "Teams"]
[TotalScoreTable "TeamId;TotalScoreVP;TeamName;Roster;RosterDetails"]
1 13.78 "OTTERS" "Al Ash - Bo Box" "901,Ash,Al|902,Box,Bo"
2  6.22 "VOLES"  "Cy Elm - Di Fir" -
3  3.54 "WRENS"  - -
4 16.46 "NEWTS"  - -

[ScoreTable "Round;TeamId_Home;TeamId_Away;MatchDetails;VP_Home;VP_Away"]
1 1 2 "1,4,5|2,11,0|200,15,5" 13.78  6.22
1 3 4 "200,1,21"               3.54 16.46
2 1 3 -                            -     -
"""
POINTS = {1: Fraction("13.78"), 2: Fraction("6.22"), 3: Fraction("3.54"), 4: Fraction("16.46")}
SEATS = "PlayerId_North;PlayerId_South;PlayerId_East;PlayerId_West"
INDIVIDUAL = f"""[Board "1"]
[Scoring "MP"]
[Competition "Individuals"]
[TotalScoreTable "PlayerId;TotalPercentage;Name;MemberID"]
1   0.00 "Al Ash" 901
3 100.00 "Bo Box" -
[ScoreTable "{SEATS};Score_NS;MP_North;MP_East"]
1 2 3 4  80 0 2
5 6 7 8 100 2 0
"""


def room(board, name, score, players="????"):
    seats = zip(("North", "South", "East", "West"), players, strict=True)
    return (
        f'[Board "{board}"]\n[HomeTeam "Otters"]\n[VisitTeam "Voles"]\n[Room "{name}"]\n'
        + "".join(f'[{seat} "{player}"]\n' for seat, player in seats)
        + f'[Score "NS {score}"]\n\n'
    )


def read(text, **choices):
    return read_session(text.encode(), "t.pbn", Choices(**choices))


def totals(text, **choices):
    results = score_session(read(text, **choices).facts)
    return {each.pair.number: each.total for each in results.standings}


def test_match_totals_are_scored_for_the_length_given():
    assert totals(LEAGUE, vp="continuous", match_boards=8) == POINTS


def test_the_files_own_victory_points_are_only_compared():
    assert totals(LEAGUE, vp="discrete", match_boards=8) == {1: 14, 2: 6, 3: 4, 4: 16}


def test_the_scale_and_length_are_found_from_the_files_figures():
    reading = read(LEAGUE)
    assert reading.facts.rules.match_boards == 8
    assert reading.proof.differences == ()


def test_a_fixture_with_no_result_is_unplayed():
    *_, fixture = score_session(read(LEAGUE, match_boards=8).facts).matches
    assert (fixture.round, fixture.points) == (2, None)


def test_rosters():
    otters, voles, *_ = read(LEAGUE, match_boards=8).facts.entrants
    assert otters.name == "OTTERS"
    assert [(p.name, p.national_number) for p in otters.players][1] == ("Bo Box", "902")
    assert [player.name for player in voles.players] == ["Cy Elm", "Di Fir"]


def test_a_total_that_is_not_the_sum_of_the_halves_stands():
    (warning,) = read(LEAGUE.replace("2,11,0", "2,10,0"), match_boards=8).warnings
    assert warning == "Line 11: The parts of this match add up to 14-5. Its total, 15-5, stands."


def test_half_a_match_is_not_counted():
    assert totals(LEAGUE + '2 2 4 "1,30,0" - -', vp="continuous", match_boards=8) == POINTS


def test_a_bye_keeps_the_files_award():
    assert totals(LEAGUE + "2 5 - - 12 -", vp="continuous", match_boards=8)[5] == 12


def test_a_game_for_each_room():
    text = room(1, "Open", -140, "ABCD") + room(1, "Closed", -500, "EFGH")
    assert totals(text, vp="none") == {1: 8, 2: -8}
    home, _ = read(text).facts.entrants
    assert (home.name, home.names) == ("Otters", "A, B, G, H")


def test_travellers_of_teams():
    text = '[Board "1"]\n[ScoreTable "TeamId_NS;TeamId_EW;Score_NS"]\n1 2 -140\n2 1 -500\n'
    assert totals(text, vp="none") == {1: 8, 2: -8}


def test_travellers_of_pairs_may_be_a_swiss():
    text = '[Board "1"]\n[ScoreTable "Round;PairId_NS;PairId_EW;Score_NS"]\n1 1 2 50\n1 3 4 90\n'
    assert totals(text, event=Event.SWISS_PAIRS) == {1: 0, 2: 20, 3: 20, 4: 0}


def test_an_individual_is_proved_against_its_ranking():
    reading = read(INDIVIDUAL)
    assert reading.proof.summary.startswith("All 2 percentages match")
    assert reading.facts.entrants[0].names == "Al Ash"
    assert totals(INDIVIDUAL) == {1: 0, 2: 0, 3: 2, 4: 2, 5: 2, 6: 2, 7: 0, 8: 0}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LEAGUE.replace("1 3 4", "1 3 3"), "Line 12: Team 3 cannot play against itself"),
        (LEAGUE.replace("1 3 4", "1 2 1"), "Line 12: This match of round 1 is also on line 11"),
        (LEAGUE.replace("1 3 4", "1 x 4"), "Line 12: “x” is not a team"),
        (LEAGUE.replace("200,1,21", "200,1"), "Line 12: “200,1” is not a match's IMPs"),
        (LEAGUE.replace("200,1,21", "200,1,x"), "Line 12: “x” is not a number of IMPs"),
        (LEAGUE.replace("3.54 16.46", "3.54 -"), "Line 12: Only one side of this match has"),
        (INDIVIDUAL.replace("5 6 7 8", "5 6 7 5"), "Line 9: Player 5 is in two seats"),
        (INDIVIDUAL.replace("5 6 7 8", "5 - 7 8"), "Line 9: A player number is missing"),
        (room(1, "Open", 50) * 2, "Line 11: Team 1 sits North-South twice on board 1"),
        (room(1, "Lounge", 50), "Line 1: The Room tag must say Open or Closed"),
    ],
)
def test_slips_are_refused_with_their_place(text, message):
    with pytest.raises(Refusal, match=message):
        read(text)


def test_teams_cannot_be_scored_as_pairs():
    with pytest.raises(Refusal, match="This is a teams event, not a pairs session"):
        read(LEAGUE, event=Event.PAIRS)
