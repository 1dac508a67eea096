from dataclasses import replace
from fractions import Fraction

import pytest

from scoring.bridge.engine import score_session
from scoring.bridge.facts import PairPenalty
from scoring.bridge.figures import fixed
from scoring.bridge.imps import imps
from scoring.bridge.rules import BoardRounding, Method
from tests.bridge.sessions import ew_points, ns, ns_points, scored, session, traveller


def test_every_step_of_law_78b():
    steps = [20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600]
    steps += [750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000]
    for count, step in enumerate(steps, 1):
        assert (imps(step - 10), imps(step), imps(-step)) == (count - 1, count, -count)
    assert imps(15200) == 24


def test_cross_imps():
    results = scored(traveller([450, 200, 420, 200, -50, 590]), method=Method.CROSS_IMPS)
    assert (ns_points(results)[2], ew_points(results)[2]) == (3.2, -3.2)


def test_butler():
    results = scored(traveller([620] * 4 + [170] * 3), method=Method.BUTLER)
    assert results.lines[0].datum == 440
    assert ns_points(results) == [5] * 4 + [-7] * 3


@pytest.mark.parametrize(
    ("scores", "datum"),
    [([110, 140], 130), ([-110, -140], -130), ([100, 100, 1000], 400), ([50, 100, 120, 1000], 110)],
)
def test_the_datum_rounds_away_from_zero_and_trims_from_four_scores(scores, datum):
    assert scored(traveller(scores), method=Method.BUTLER).lines[0].datum == datum


@pytest.mark.parametrize("method", [Method.CROSS_IMPS, Method.BUTLER])
def test_artificial_scores(method):
    results = scored(traveller(["A6040", "AVE", 420]), method=method)
    assert (ns_points(results), ew_points(results)) == ([3, 0, 0], [-3, 0, 0])


def test_totals_are_factored_to_the_fullest_card():
    results = scored(traveller([450, 420]), traveller([None, 420], 2), method=Method.CROSS_IMPS)
    standing = results.standing_of[ns(1)]
    assert (standing.points, standing.total, standing.percent) == (1, 2, None)


def test_imps_are_rounded_on_each_board():
    lines = traveller([450, 420, 420, 420])
    results = scored(lines, method=Method.CROSS_IMPS, round_boards=BoardRounding.TENTHS)
    assert ns_points(results) == [1, -0.3, -0.3, -0.3]


def test_a_weighted_score_is_turned_into_imps_before_it_is_weighted():
    results = scored(traveller([420, 420, "50% 420 + 50% -50"]), method=Method.BUTLER)
    # Against the datum, 420 wins 2 and -50 loses 9. Their mean, 185, would lose 4.
    assert (results.lines[0].datum, ns_points(results)) == (340, [2, 2, -3.5])


def test_a_penalty_is_three_imps():
    facts = session(traveller([450, 420]), method=Method.CROSS_IMPS)
    fined = replace(facts.pairs[0], penalties=(PairPenalty(),))
    standing = score_session(replace(facts, pairs=(fined, *facts.pairs[1:]))).standing_of[ns(1)]
    assert (standing.penalty, standing.total) == (3, 1 - 3)


def test_a_loss_that_rounds_to_nothing_has_no_minus_sign():
    assert (fixed(Fraction("-0.004")), fixed(Fraction("-0.005"))) == ("0.00", "-0.01")
