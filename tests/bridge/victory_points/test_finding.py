from fractions import Fraction as F

from scoring.bridge.victory_points.finding import FoundScale, PublishedMatch, find_scale
from scoring.bridge.victory_points.scale import CONTINUOUS, DISCRETE, NO_SCALE

OVER_EIGHT = {1: "10.44", 5: "12.05", -10: "6.22", 20: "16.46", 40: "19.74"}


def matches(points_by_net, boards=None, shared=20):
    return [
        PublishedMatch(net, (F(points), shared - F(points)), boards)
        for net, points in points_by_net.items()
    ]


def test_the_length_of_a_match_is_found_with_the_scale():
    assert find_scale(matches(OVER_EIGHT)).words == "the WBF's continuous scale for 8 boards"


def test_matches_keep_their_own_lengths_where_those_fit():
    published = matches(OVER_EIGHT, 8) + matches({10: "12.80"}, 16)
    assert find_scale(published) == FoundScale(CONTINUOUS)


def test_short_matches_may_have_kept_the_full_scale():
    assert find_scale(matches(OVER_EIGHT, 7)) == FoundScale(CONTINUOUS, 8)


def test_the_discrete_scale_is_found():
    published = matches({3: 11, 12: 14, -13: 5, 38: 19, 39: 20})
    assert find_scale(published) == FoundScale(DISCRETE, 8)


def test_net_imps_are_no_scale():
    assert find_scale(matches({7: 7, -3: -3}, shared=0)) == FoundScale(NO_SCALE)


def test_a_table_is_made_to_fit_any_other_scale():
    found = find_scale(matches({0: 4, 1: 5, -2: 2, 3: 7, 4: 7, 5: 8}, shared=8))
    assert found.words == "the table 0,1,2,4, worked out from the matches"


def test_a_fine_does_not_hide_the_scale():
    fined = PublishedMatch(8, (F("12.62"), F("6.88")))
    assert find_scale([*matches(OVER_EIGHT), fined]) == FoundScale(CONTINUOUS, 8)


def test_nor_does_one_slip():
    assert find_scale(matches({**OVER_EIGHT, 8: "13.21"})) == FoundScale(CONTINUOUS, 8)


def test_nor_one_slip_from_a_table():
    wins = {0: 4, 1: 5, -1: 3, 2: 6, -2: 2, 3: 7, 4: 7, -4: 1, 5: 8, 9: 8}
    assert str(find_scale(matches({**wins, 12: 5}, shared=8)).scale) == "0,1,2,4"


def test_only_the_length_is_sought_for_a_chosen_scale():
    assert find_scale(matches(OVER_EIGHT), among=[CONTINUOUS]) == FoundScale(CONTINUOUS, 8)
    assert find_scale(matches(OVER_EIGHT), among=[DISCRETE]) is None


def test_points_that_follow_no_scale():
    assert find_scale(matches({1: 20, 5: 3, 30: 11, 31: 1})) is None


def test_no_matches():
    assert find_scale([]) is None
