import random
from itertools import combinations
from unittest.mock import Mock

import networkx
import pytest

from scoring.bridge.refusal import Refusal
from scoring.bridge.swiss.draw import Draw, draw_round

ORDER = [1, 10, 7, 3, 5, 6, 4, 8, 9, 2]
ROUND_1 = [(1, 2), (3, 4), (5, 6), (7, 8), (9, 10)]
ROUND_2 = [(1, 10), (7, 3), (5, 4), (6, 8), (9, 2)]


def test_the_leader_takes_the_highest_side_that_it_has_not_met():
    assert draw_round(ORDER, ROUND_1) == Draw(tuple(ROUND_2))


def test_a_round_behind_avoids_every_opponent_so_far():
    drawn = draw_round(ORDER, ROUND_1 + ROUND_2)
    assert drawn.matches == ((1, 7), (10, 3), (5, 8), (6, 9), (4, 2))


def test_it_backs_up_when_the_last_two_have_met():
    assert draw_round("abcdef", ["ef"]).matches == (("a", "b"), ("c", "e"), ("d", "f"))


def test_the_lowest_side_without_a_bye_sits_out():
    assert draw_round("abcde", [], "e") == Draw((("a", "b"), ("c", "e")), "d")


def test_the_bye_moves_up_when_the_rest_cannot_be_paired():
    assert draw_round("abc", ["ab"]) == Draw((("a", "c"),), "b")


def test_second_byes_begin_once_everyone_has_had_one():
    assert draw_round("abc", [], "abc").bye == "c"


def test_a_triangle_is_the_lowest_three_that_have_not_met():
    drawn = draw_round("abcde", ["cd"], triangle=True)
    assert drawn == Draw((("a", "c"),), None, ("b", "d", "e"))


def test_a_triangle_spares_those_that_have_been_in_one():
    assert draw_round("abcdefg", [], "efg", triangle=True).triangle == ("b", "c", "d")


def test_an_even_field_needs_no_triangle():
    assert draw_round("ab", [], triangle=True) == Draw((("a", "b"),))


def test_sides_left_out_of_the_order_are_not_drawn():
    assert draw_round("ab", ["ax", "xy"], "x") == Draw((("a", "b"),))


@pytest.mark.parametrize(
    ("order", "meetings", "byes", "cause"),
    [
        ("abcd", ["ab", "ac", "ad"], "", "has a rematch, so"),
        ("abc", ["ab", "ac"], "a", "a rematch or a second bye"),
        ("a", [], "", "at least two sides"),
    ],
)
def test_no_draw(order, meetings, byes, cause):
    with pytest.raises(Refusal, match=cause):
        draw_round(order, meetings, byes)


def backing_up(order, met):
    if not order:
        return ()
    leader, *others = order
    for opponent in others:
        if {leader, opponent} not in met:
            rest = backing_up([side for side in others if side != opponent], met)
            if rest is not None:
                return ((leader, opponent), *rest)
    return None


def by_the_letter(order, met, byes, triangle):
    if len(order) % 2 == 0:
        choices = [()]
    elif triangle:
        threes = (three[::-1] for three in combinations(order[::-1], 3))
        choices = [t for t in threes if not any(set(two) in met for two in combinations(t, 2))]
    else:
        choices = [(side,) for side in order[::-1] if side not in byes]
    for apart in choices:
        matches = backing_up([side for side in order if side not in apart], met)
        if matches is not None:
            return Draw(matches, *apart) if len(apart) == 1 else Draw(matches, None, apart)
    return None


@pytest.mark.parametrize("triangle", [False, True])
def test_it_equals_plain_backing_up_on_random_fields(triangle):
    chance, refused = random.Random(14), 0
    for _ in range(500):
        order = chance.sample(range(20), chance.randint(2, 14))
        density = chance.uniform(0, 0.8)
        meetings = [two for two in combinations(order, 2) if chance.random() < density]
        byes = [] if triangle else chance.sample(order, chance.randrange(len(order)))
        try:
            drawn = draw_round(order, meetings, byes, triangle=triangle)
        except Refusal:
            drawn, refused = None, refused + 1
        assert drawn == by_the_letter(order, list(map(set, meetings)), byes, triangle)
    assert 20 < refused < 250


def test_a_field_that_plain_backing_up_would_never_finish():
    """The last side has met all but the leader, whose other 58 choices each fail at the end."""
    drawn = draw_round(range(60), [(side, 59) for side in range(1, 59)])
    assert drawn.matches == ((0, 59), *((side, side + 1) for side in range(1, 59, 2)))


def test_and_one_that_it_would_never_give_up_on():
    odd_halves = [(one, other) for one in range(31) for other in range(31, 62)]
    with pytest.raises(Refusal, match="rematch"):
        draw_round(range(62), odd_halves)


@pytest.mark.parametrize("triangle", [False, True])
def test_an_impossible_odd_field_is_not_tried_side_by_side(triangle, monkeypatch):
    """Three odd groups, each of which has met the other two, always leave three sides over."""
    matching = Mock(wraps=networkx.max_weight_matching)
    monkeypatch.setattr(networkx, "max_weight_matching", matching)
    meetings = [(one, other) for one, other in combinations(range(33), 2) if (one - other) % 3]
    with pytest.raises(Refusal, match="rematch"):
        draw_round(range(33), meetings, triangle=triangle)
    assert matching.call_count <= 2
