from fractions import Fraction as F
from itertools import pairwise

import pytest

from scoring.bridge.refusal import Refusal
from scoring.bridge.victory_points.scale import CONTINUOUS, DISCRETE, NO_SCALE, SWISS_PAIRS, VpScale
from scoring.bridge.victory_points.tables import (
    continuous_hundredths,
    discrete_limits,
    half_match_limits,
)

TYPED = VpScale.parse("0,1,2,4,6,8,10,13,16,20")


@pytest.mark.parametrize(
    ("boards", "figures", "all_from", "total"),
    [
        (6, "10.50 12.33 14.25 17.12 19.06", 37, 61399),
        (7, "10.47 12.18 13.99 16.77 18.69", 40, 66268),
        (8, "10.44 12.05 13.78 16.46 18.37", 43, 71219),
        (12, "10.36 11.70 13.18 15.58 17.40", 52, 85567),
        (16, "10.31 11.48 12.80 15.00 16.73", 60, 98482),
        (32, "10.22 11.07 12.05 13.78 15.24", 85, 138964),
    ],
)
def test_the_continuous_scale(boards, figures, all_from, total):
    won = [CONTINUOUS.for_imps(margin, boards) for margin in (1, 5, 10, 20, 30)]
    assert won == [F(figure) for figure in figures.split()]
    assert continuous_hundredths(boards).index(2000) == all_from
    assert sum(continuous_hundredths(boards)) == total
    assert CONTINUOUS.for_imps(500, boards) == 20


@pytest.mark.parametrize(
    ("boards", "margin", "raised_to"),
    [(8, 40, "19.74"), (12, 42, "19.02"), (16, 14, "13.75"), (32, 11, "12.24")],
)
def test_the_concavity_correction(boards, margin, raised_to):
    assert CONTINUOUS.for_imps(margin, boards) == F(raised_to)


def test_no_imp_is_worth_more_than_the_one_before():
    for boards in range(1, 201):
        gains = [high - low for low, high in pairwise(continuous_hundredths(boards))]
        assert gains == sorted(gains, reverse=True)


@pytest.mark.parametrize(
    ("boards", "limits"),
    [
        (6, (0, 2, 4, 7, 10, 13, 17, 21, 26, 32)),
        (7, (0, 2, 5, 8, 11, 14, 18, 23, 28, 35)),
        (8, (0, 3, 6, 9, 12, 16, 20, 25, 30, 38)),
        (12, (1, 4, 7, 11, 15, 19, 24, 30, 37, 46)),
        (16, (1, 4, 8, 12, 17, 22, 28, 35, 43, 53)),
        (32, (2, 7, 12, 18, 24, 32, 40, 50, 61, 76)),
    ],
)
def test_the_discrete_scale(boards, limits):
    assert discrete_limits(boards) == limits


@pytest.mark.parametrize(
    ("scale", "net", "points"),
    [
        *[(CONTINUOUS, 8, "13.12"), (CONTINUOUS, -8, "6.88"), (CONTINUOUS, -2, "9.14")],
        *[(CONTINUOUS, 0, 10), (DISCRETE, 12, 14), (DISCRETE, -12, 6), (DISCRETE, 39, 20)],
        *[(TYPED, 0, 10), (TYPED, 2, 12), (TYPED, 7, 15), (TYPED, 21, 20), (TYPED, -21, 0)],
        *[(TYPED, "1.5", 12), (TYPED, "-1.5", 8), (TYPED, "-0.4", 10), (NO_SCALE, "-1.5", "-1.5")],
        (VpScale.parse("0,1,2,4"), -3, 1),
    ],
)
def test_a_side_reads_its_points_from_its_own_net(scale, net, points):
    assert scale.for_imps(F(net), 8) == F(points)


def test_half_matches():
    assert half_match_limits(4) == (0, 3, 7, 11, 17)
    assert half_match_limits(3) == (0, 3, 6, 9, 14)
    assert [CONTINUOUS.for_imps(net, 4, half=True) for net in (5, -2)] == [7, 4]


def test_half_a_match_on_a_typed_table_is_half_of_twice_the_margin():
    assert [TYPED.for_imps(net, 4, half=True) for net in (4, -4)] == [F("7.5"), F("2.5")]


@pytest.mark.parametrize(
    ("percent", "boards", "points"),
    [
        *[(F(8000, 140), 7, 15), ("56.23", 7, 14), ("56.234", 7, 14), ("56.235", 7, 15)],
        *[("43.77", 7, 6), ("43.76", 7, 5), (50, 7, 10), (100, 7, 20), (0, 7, 0)],
        *[(61, 4, 15), (61, 5, 16), (61, 9, 17), (61, 10, 18), (61, 19, 19), (61, 20, 20)],
    ],
)
def test_the_swiss_pairs_table(percent, boards, points):
    assert SWISS_PAIRS.for_percent(F(percent), boards) == points


def test_a_typed_table_of_percentages():
    table = VpScale.parse("50.5, 55, 60")
    assert [table.for_percent(percent, None) for percent in (50, 55, 56, 39)] == [3, 4, 5, 0]


@pytest.mark.parametrize(
    "text", ["continuous", "discrete", "swiss-pairs", "none", "0,1,2,4", "50.65,51.9"]
)
def test_a_scale_prints_as_it_is_typed(text):
    assert str(VpScale.parse(f" {text.upper()} ")) == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[(text, "not a victory-point scale") for text in ("", "typed", "-1,2", "1,,2", "1000")],
        ("0,2,2", "2 follows 2"),
        (",".join(map(str, range(51))), "1 to 50 limits, not 51"),
    ],
)
def test_a_bad_scale_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        VpScale.parse(text)


@pytest.mark.parametrize(
    ("read", "boards", "cause"),
    [
        (CONTINUOUS.for_imps, None, "--match-boards"),
        (DISCRETE.for_imps, 0, "1 to 200 boards, not 0"),
        (SWISS_PAIRS.for_imps, 7, "not by IMPs"),
        (SWISS_PAIRS.for_percent, 28, "stops at matches of 27 boards"),
        (CONTINUOUS.for_percent, 7, "goes by IMPs"),
        (TYPED.for_percent, 7, "goes by IMPs"),
    ],
)
def test_a_scale_that_cannot_be_read_says_why(read, boards, cause):
    with pytest.raises(Refusal, match=cause):
        read(55, boards)
