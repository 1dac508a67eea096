from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from scoring.bridge.movements.catalogue import Spec
from scoring.bridge.movements.movement import Movement
from scoring.bridge.movements.teams.catalogue import build_teams, recommend_teams
from scoring.bridge.movements.teams.description import describe_teams
from scoring.bridge.movements.teams.validation import teams_balance, validate_teams
from scoring.bridge.refusal import Refusal


def teams_movement(kind, teams, rounds=None):
    """With one board a round, a board's number is its set's."""
    return build_teams(Spec(kind, teams, rounds, boards_per_round=1))


def plain(movement):
    return [(row.round, row.ns.number, row.ew.number, *row.boards) for row in movement.played]


def assert_playable(rows):
    hosted = {row[1:] for row in rows}
    assert hosted == {(away, home, board) for home, away, board in hosted}
    assert all(home != away for home, away, _ in hosted)
    for way in (1, 2):
        assert len({(row[0], row[way]) for row in rows}) == len(rows), "two seats at once"
        assert len({(row[3], row[way]) for row in rows}) == len(rows), "a board played twice"


@pytest.mark.parametrize("teams", [3, *range(5, 31)])
def test_every_length_of_whist_completes_its_matches(teams):
    for rounds in range(2, teams, 2):
        rows = plain(teams_movement("whist", teams, rounds))
        assert_playable(rows)
        assert Counter(row[0] for row in rows) == dict.fromkeys(range(1, rounds + 1), teams)
        assert len({row[1:3] for row in rows}) == len(rows), "a second match"
        assert len({(row[0], row[3]) for row in rows}) == len(rows), "shared boards"


@pytest.mark.parametrize(
    ("teams", "rounds", "seen"),
    [
        (5, None, [(3, 2), (5, 3), (2, 4), (4, 5)]),
        (10, None, [(3, 1), (5, 2), (8, 3), (10, 4), (2, 5), (4, 6), (7, 8), (9, 9)]),
        (10, 4, [(3, 1), (5, 2), (7, 8), (9, 9)]),
    ],
)
def test_the_teams_and_sets_that_table_1_sees(teams, rounds, seen):
    rows = plain(teams_movement("whist", teams, rounds))
    assert [row[2:] for row in rows if row[1] == 1] == seen


def test_in_an_even_whist_teams_half_the_room_apart_never_meet():
    report = validate_teams(teams_movement("whist", 8))
    assert report.never_meet == [(1, 5), (2, 6), (3, 7), (4, 8)]


@pytest.mark.parametrize("teams", range(2, 31))
def test_a_round_robin_has_both_tables_of_every_match_at_once(teams):
    movement = teams_movement("round-robin", teams)
    rows = plain(movement)
    assert_playable(rows)
    assert sorted(row[1:3] for row in rows) == list(permutations(range(1, teams + 1), 2))
    assert set(rows) == {(round_, away, home, board) for round_, home, away, board in rows}
    assert movement.rounds == teams - 1 + teams % 2


def test_the_first_round_of_six_teams():
    rows = plain(teams_movement("round-robin", 6, 1))
    assert [row[1:3] for row in rows[:3]] == [(1, 6), (2, 5), (3, 4)]


def test_a_head_to_head_in_halves_has_fresh_boards_for_the_second():
    rows = plain(teams_movement("round-robin", 2, 2))
    assert rows == [(1, 1, 2, 1), (1, 2, 1, 1), (2, 1, 2, 2), (2, 2, 1, 2)]


@pytest.mark.parametrize(("kind", "teams"), [("whist", 6), ("round-robin", 5)])
def test_it_is_stored_like_any_movement(kind, teams):
    movement = teams_movement(kind, teams)
    assert Movement.from_text(movement.to_text()) == movement
    assert validate_teams(movement).errors == []


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        (Spec("whist", 4), "With 4, play a round-robin"),
        (Spec("whist", 2), "With 2, play a round-robin"),
        (Spec("whist", 7, 5), "an even number of rounds, from 2 to 6, not 5"),
        (Spec("whist", 8, 8), "from 2 to 6, not 8"),
        (Spec("whist", 3, 1), "has 2 rounds, not 1"),
        (Spec("whist", 31), "from 2 to 30 tables"),
        (Spec("whist", 7, arrow_switch=1), "no arrow switch"),
        (Spec("whist", 30, boards_per_round=7), "Play 6 a round or fewer"),
        (Spec("round-robin", 6, 6), "from 1 to 5 rounds, not 6"),
        (Spec("round-robin", 6, 0), "from 1 to 5 rounds, not 0"),
        (Spec("round-robin", 6, boards_per_round=0), "from 1 to 200 boards"),
        (Spec("howell", 6), "not a movement for teams"),
    ],
)
def test_refusals(spec, words):
    with pytest.raises(Refusal, match=words):
        build_teams(spec)


def test_a_whist_that_stops_early_leaves_matches_unfinished():
    whole = teams_movement("whist", 5)
    errors = validate_teams(replace(whole, seatings=whole.seatings[:15])).errors
    assert errors[0] == "Round 1, table 1: teams 1 and 3 never play board 2 at their other table."
    assert len(errors) == 5


def test_a_team_cannot_visit_itself():
    whole = teams_movement("round-robin", 2)
    one, other = whole.seatings
    swapped = replace(whole, seatings=(one._replace(ew=other.ew), other._replace(ew=one.ew)))
    assert "Round 1, table 1: team 1 cannot play against itself." in validate_teams(swapped).errors


def test_second_matches_and_sharing_are_reported():
    report = validate_teams(teams_movement("round-robin", 2, 2))
    assert report.repeat_matches == [(1, 2)]
    assert [share.tables for share in report.shared_boards] == [(1, 2), (1, 2)]


def test_byes_are_counted_and_two_more_than_another_team_are_uneven():
    whole = teams_movement("round-robin", 5)
    assert validate_teams(whole).sit_outs == dict.fromkeys(range(1, 6), 1)
    assert not validate_teams(whole).uneven_sit_outs
    rest = tuple(row for row in whole.seatings if {row.ns.number, row.ew.number} != {1, 3})
    fewer = tuple(row for row in rest if {row.ns.number, row.ew.number} != {1, 4})
    assert validate_teams(replace(whole, seatings=fewer)).uneven_sit_outs


def test_balance_counts_the_matches_between_every_two_teams():
    assert teams_balance(teams_movement("whist", 7)) == 0
    # Of the 15 twos among six teams, 12 meet.
    assert teams_balance(teams_movement("whist", 6)) == pytest.approx((0.8 * 0.2) ** 0.5)


def test_the_skips_of_an_even_whist_are_announced():
    said = list(describe_teams(teams_movement("whist", 10)))
    assert "After round 2, East-West go down 3 tables and the boards down 1 table." in said
    assert "After round 6, East-West go down 3 tables and the boards down 2 tables." in said


@pytest.mark.parametrize(
    "spec", [Spec("round-robin", 4, 3, 8), Spec("whist", 7, 6, 4), Spec("whist", 10, 8, 3)]
)
def test_the_usual_evenings_are_recommended(spec):
    assert recommend_teams(spec.tables, 24) == spec


def test_every_size_has_an_evening_of_about_24_boards():
    for teams in range(2, 31):
        spec = recommend_teams(teams, 24)
        assert 20 <= build_teams(spec).rounds * spec.boards_per_round <= 28, spec


def test_the_longest_session_is_recommended_within_the_limit_on_boards():
    assert len(build_teams(recommend_teams(30, 200)).boards) <= 200


def test_a_recommendation_needs_some_boards():
    with pytest.raises(Refusal, match="from 1 to 200 boards, not 0"):
        recommend_teams(7, 0)
