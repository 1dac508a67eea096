import pytest

from scoring.bridge.engine import score_session
from scoring.bridge.facts import Entrant, PairPenalty, entrant_key
from scoring.bridge.masterpoints import ebu_for_individuals
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Scheme
from tests.bridge.events.made_events import individual

BOARD_1 = [(1, (1, 2), (3, 4), 80), (1, (5, 6), (7, 8), 100), (1, (9, 10), (11, 12), -90)]


def standings(*rows, **rules):
    return {
        each.entrant.number: each for each in score_session(individual(*rows, **rules)).standings
    }


def test_each_player_takes_the_side_s_points():
    found = standings(BOARD_1)
    assert [found[n].points for n in range(1, 13)] == [2, 2, 2, 2, 4, 4, 0, 0, 0, 0, 4, 4]


def test_points_follow_a_player_from_partner_to_partner():
    board_2 = [(2, (5, 1), (3, 4), 420), (2, (2, 6), (7, 8), 170), (2, (9, 10), (11, 12), 140)]
    found = standings(BOARD_1 + board_2)
    assert [found[n].percent for n in (5, 1, 6, 2)] == [100, 75, 75, 50]


def test_an_average_follows_each_player_s_own_form():
    board_2 = [(2, (5, 9), (3, 7), "A6040"), (2, (1, 2), (4, 6), 50), (2, (8, 10), (11, 12), 50)]
    found = standings(BOARD_1 + board_2)
    assert [found[n].percent for n in (5, 9, 3, 7)] == [100, 30, 45, 0]


def test_a_penalty_touches_one_player():
    found = standings(BOARD_1, [Entrant(entrant_key(5), penalties=(PairPenalty(),))])
    assert [found[n].percent for n in (5, 6)] == [75, 100]


def test_a_player_cannot_have_two_seats_on_a_board():
    with pytest.raises(Refusal, match="Player 1 would be counted twice on board 1"):
        standings([(1, (1, 2), (3, 4), 80), (1, (5, 6), (7, 1), 100)])


def test_ebu_masterpoints_for_three_tables():
    rows = []
    for board in range(1, 19):
        others = [5 + (board + step) % 8 for step in range(8)]
        first, fourth = (2, 4) if board % 3 else (4, 2)
        rows += [
            (board, (1, first), others[:2], 420),
            (board, (3, fourth), others[2:4], 400),
            (board, others[4:6], others[6:], 400),
        ]
    found = score_session(individual(rows, masterpoints=Scheme.EBU)).standings
    assert [each.masterpoints for each in found[:3]] == [12, 9, 6]


@pytest.mark.parametrize(("players", "scale"), [(12, [12, 9, 6, 6]), (11, [9, 6, 6])])
def test_the_ebu_s_scale_counts_full_tables(players, scale):
    assert ebu_for_individuals(players) == scale
