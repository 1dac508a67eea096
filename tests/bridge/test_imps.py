import pytest

from scoring.bridge.imps import imps
from scoring.bridge.rules import Method
from tests.bridge.sessions import ew_points, ns, ns_points, scored, traveller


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
