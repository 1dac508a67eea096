"""Teams, Swiss events and individuals in traveller tables. The figures follow from the rules."""

from fractions import Fraction

import pytest

from scoring.bridge.engine import score_session
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Event
from scoring.formats.reading import Choices, read_session

# Team 1 gains 360 (8 IMPs) and loses 250 (6 IMPs).
MATCH = """board,ns,ew,score
1,1,2,-140
1,2,1,-500
8,1,2,170
8,2,1,420
"""
# Each round has its own board 1. Team 1 wins by 10 IMPs and 3 by 1; 2 has no second match.
SWISS = """round,board,ns,ew,score
1,1,1,2,420
1,1,2,1,-50
2,1,3,1,140
2,1,1,3,110
"""
SWISS_PAIRS = """round,board,ns,ew,score
1,1,1,2,420
1,1,3,4,-50
2,2,1,3,140
2,2,2,4,140
"""
INDIVIDUAL = """board,north,south,east,west,score
1,1,2,3,4,80
1,5,6,7,8,100
2,1,3,5,7,-90
2,2,4,6,8,-120
"""


def read(text, event=None, **choices):
    return read_session(text.encode(), "t.csv", Choices(event=event and Event(event), **choices))


def totals(text, event=None, **choices):
    results = score_session(read(text, event, **choices).facts)
    return {each.pair.number: each.total for each in results.standings}


def with_columns(text, headings, *cells):
    head, *rows = text.splitlines()
    filled = [f"{row},{cells[at] if at < len(cells) else ''}" for at, row in enumerate(rows)]
    return "\n".join([f"{head},{headings}", *filled])


def test_a_match_is_the_boards_that_two_teams_played_both_ways():
    assert totals(MATCH, "teams", vp="none") == {1: 2, 2: -2}


@pytest.mark.parametrize("headings", ["NS team,EW team", "Team N/S,Team E/W"])
def test_headings_can_say_that_the_numbers_are_teams(headings):
    assert totals(MATCH.replace("ns,ew", headings), vp="none") == {1: 2, 2: -2}


@pytest.mark.parametrize(
    ("score", "net"),
    [
        ("A6040", {1: 11, 2: -11}),
        ("A6060", {1: 11, 2: -5}),
        ("50% 920 + 50% 450", {1: 14, 2: -14}),  # 8, and the mean of 11 and 1
    ],
)
def test_rulings_at_teams(score, net):
    assert totals(MATCH.replace("170", score), "teams", vp="none") == net


def test_teams_read_as_pairs_get_advice():
    (warning,) = read(MATCH).warnings
    assert "give --event teams" in warning


def test_no_advice_once_the_event_is_given():
    assert read(MATCH, "pairs").warnings == ()


def test_a_mitchell_of_three_tables_is_not_taken_for_teams():
    rows = [f"{(t + r) % 3 + 1},{t + 1},{(t - r) % 3 + 1},90" for t in range(3) for r in range(3)]
    assert read("\n".join(["board,ns,ew,score", *rows])).warnings == ()


def test_a_table_of_pairs_ignores_rounds_seats_and_teams():
    text = with_columns("board,ns,ew,score\n1,1,2,50\n1,3,4,100", "round,north,ns team", "x,Ada,7")
    reading = read(text)
    assert reading.warnings == ()
    assert [line.round for line in reading.facts.lines] == [None, None]


def test_a_team_is_everyone_named_on_its_lines():
    cells = ("Ada Birch & Finn Reed,,Otters", ",Dev Alder & Iris Kale,", "Finn Reed & Hugo Pine,,")
    facts = read(with_columns(MATCH, "ns names,ew names,ns team name", *cells), "teams").facts
    assert facts.entrants[0].name == "Otters"
    assert facts.entrants[0].names == "Ada Birch, Finn Reed, Dev Alder, Iris Kale, Hugo Pine"
    assert [facts.label(line.ns) for line in facts.lines] == ["1-1-2", "2NS", "1-2-5", "2NS"]
    assert facts.label(facts.lines[3].ew) == "1-3-4"


def test_one_cell_may_name_the_whole_team():
    reading = read(with_columns(MATCH, "ns names", "Al Ash & Bo Box & Cy Elm & Di Fir"), "teams")
    assert reading.facts.entrants[0].names == "Al Ash, Bo Box, Cy Elm, Di Fir"
    assert reading.warnings == ()


def test_a_ninth_player_is_left_out():
    cell = " & ".join(
        f"{first} Ash" for first in ["Al", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ian"]
    )
    reading = read(with_columns(MATCH, "ns names", cell), "teams")
    assert len(reading.facts.entrants[0].players) == 8
    assert "so Ian Ash and any after are left out" in reading.warnings[0]


def test_handicaps_are_for_pairs_sessions():
    reading = read(with_columns(SWISS_PAIRS, "ns handicap", "3"), "swiss-pairs")
    assert reading.warnings == ("This is a Swiss pairs event, so the handicaps are left out.",)
    assert reading.facts.pairs[0].handicap is None


def test_a_name_that_sits_both_ways_is_the_teams():
    text = with_columns(MATCH, "ns names,ew names", "Otters,Voles", "Voles,Otters")
    teams = read(text, "teams").facts.entrants
    assert [(team.name, team.players) for team in teams] == [("Otters", ()), ("Voles", ())]


def test_a_swiss_may_use_the_same_board_numbers_in_each_round():
    # On this scale 10 IMPs are 4-0, 1 IMP is 3-1, and a bye is 60% of 4.
    bye = Fraction(12, 5)
    assert totals(SWISS, "swiss-teams", vp="0,5") == {1: 5, 2: bye, 3: 3 + bye}


@pytest.mark.parametrize("line", ["1,,5,bye,", "1,1,Bye,5,NP", "1,1,5,0,"])
def test_a_side_may_be_known_only_by_its_bye(line):
    first_round = "\n".join([*SWISS_PAIRS.splitlines()[:3], line])
    assert totals(first_round, "swiss-pairs") == {1: 20, 2: 0, 3: 0, 4: 20, 5: 12}


def test_swiss_pairs_win_victory_points():
    assert totals(SWISS_PAIRS, "swiss-pairs") == {1: 30, 2: 10, 3: 10, 4: 30}


def test_a_round_that_lacks_a_match_is_pointed_out():
    (warning,) = read(SWISS_PAIRS.replace("2,2,2,4,140\n", ""), "swiss-pairs").warnings
    assert warning.startswith("Round 2 has no results for pairs 2, 4.")


def test_three_teams_may_meet_in_one_round():
    seats = [(1, 1, 2), (1, 2, 1), (2, 2, 3), (2, 3, 2), (3, 3, 1), (3, 1, 3)]
    text = "round,board,ns,ew,score\n" + "".join(f"1,{b},{ns},{ew},50\n" for b, ns, ew in seats)
    assert totals(text, "swiss-teams") == {1: 10, 2: 10, 3: 10}


@pytest.mark.parametrize("headings", ["north,south,east,west", "N,S,E,W"])
def test_four_seats_make_an_individual(headings):
    text = INDIVIDUAL.replace("north,south,east,west", headings)
    assert totals(text) == {1: 2, 2: 0, 3: 4, 4: 2, 5: 2, 6: 4, 7: 0, 8: 2}


def test_individuals_are_named_by_seat_or_by_side():
    text = with_columns(INDIVIDUAL, "ns names,west name", "Ada Birch & Finn Reed,Iris Kale")
    names = [player.names for player in read(text).facts.entrants[:4]]
    assert names == ["Ada Birch", "Finn Reed", "", "Iris Kale"]


def test_a_second_name_for_a_player_is_pointed_out():
    (warning,) = read(with_columns(INDIVIDUAL, "north name", "Ada Birch", "", "Al Ash")).warnings
    assert warning.startswith("Line 4: Player 1 is already Ada Birch, not Al Ash.")


@pytest.mark.parametrize(
    ("text", "event", "message"),
    [
        (
            MATCH.replace("8,2,1", "8,1,2"),
            "teams",
            "Line 5: Team 1 sits North-South twice on board 8: here and on line 4",
        ),
        (MATCH.replace("8,2,1", "8,2,2"), "teams", "Line 5: Team 2 cannot play against itself"),
        (MATCH.replace("8,2,1", "8,Voles,1"), "teams", "Line 5, .*“Voles” is not a team"),
        (with_columns(MATCH, "ns team", "7"), "teams", "Line 2, .*This is team 7, but “ns” says 1"),
        (MATCH, "swiss-teams", "Line 2: A Swiss needs the round of every result"),
        (SWISS + "2,2,3,1,90\n2,2,1,3,90", None, "Line 4: .* twice .* give --event teams or"),
        (MATCH, "individual", "needs north, south, east and west"),
        (SWISS.replace("2,1,3,1", ",1,3,1"), "swiss-teams", "Line 4: The round is missing"),
        (SWISS.replace("2,1,3,1", "x,1,3,1"), "swiss-teams", "Line 4, .*“x” is not a round"),
        (SWISS + ",,2,bye,", "swiss-teams", "Line 6, .*A bye needs its round"),
        (
            SWISS + "1,2,1,3,50\n1,3,2,4,50",
            "swiss-teams",
            "Line 6: In round 1, team 1 meets team 3",
        ),
        (
            SWISS_PAIRS.replace("2,2,1,3", "1,2,1,3"),
            "swiss-pairs",
            "Line 4: In round 1, pair 1 meets pair 3 here, and pair 2 on line 2",
        ),
        (
            SWISS_PAIRS.replace("1,1,3,4", "1,1,3,1"),
            "swiss-pairs",
            "Line 3: Pair 1 would be counted twice on board 1: here and on line 2",
        ),
        (INDIVIDUAL.replace("5,6,7,8", "5,6,7,5"), None, "Line 3: Player 5 is in two seats"),
        (INDIVIDUAL.replace("5,6,7,8", "5,6,7,1"), None, "Line 3: Player 1 would be counted twice"),
        (INDIVIDUAL.replace("5,6,7,8", "5,,7,8"), None, "Line 3, column “south”: .* is missing"),
        (INDIVIDUAL.replace("west", "wets"), None, "Line 1: There is no “west” column"),
        (INDIVIDUAL, "teams", "make this an individual, not a teams event"),
    ],
)
def test_slips_are_refused_with_their_place(text, event, message):
    with pytest.raises(Refusal, match=message):
        read(text, event)


def test_a_list_of_hands_above_the_results_of_pairs_is_not_an_individual():
    table = "board,north,south,east,west\n1,AK,QJ,T9,87\nboard,ns,ew,score\n1,1,3,420\n1,2,4,450"
    assert len(read_session(table.encode(), "night.csv").facts.lines) == 2


def test_a_swiss_read_as_pairs_is_refused_with_the_flag_to_give():
    table = "round,board,ns,ew,score\n1,1,1,2,420\n1,1,3,4,450\n2,1,1,3,90\n2,1,2,4,110"
    with pytest.raises(Refusal, match=r"counted twice .* give --event swiss-pairs"):
        read_session(table.encode(), "night.csv")
