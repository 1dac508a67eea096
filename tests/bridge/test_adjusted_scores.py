from dataclasses import replace
from fractions import Fraction

import pytest

from scoring.bridge.engine import score_session
from scoring.bridge.facts import PairPenalty
from scoring.bridge.figures import fixed
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Factoring
from scoring.bridge.rulings import Ruling
from tests.bridge.sessions import (
    SEVEN_TABLES,
    ew_points,
    ns,
    ns_points,
    scored,
    session,
    traveller,
)

TEN_SCORES = [1000 - 100 * table for table in range(10)]


def test_an_artificial_score_leaves_the_comparison():
    results = scored(traveller([*SEVEN_TABLES[:6], "A6040"]))
    assert ns_points(results) == [4.8333, 4.8333, 0.1667, 11.8333, 4.8333, 9.5, 7.2]
    assert ew_points(results)[-1] == 4.8


@pytest.mark.parametrize(
    ("ruling", "preset", "points"),
    [
        ("A6040", "standard", (4, 0)),
        ("A6040", "hand", (2.4, 1.6)),
        ("A4060", "standard", (1.6, 2.4)),
        ("AVE", "standard", (2, 2)),
        ("A7030", "standard", (2.8, 1.2)),
    ],
)
def test_averages_for_a_pair_on_100_percent_against_one_on_0(ruling, preset, points):
    results = scored(traveller([ruling, 0, 0]), traveller([450, 420, 400], 2), preset=preset)
    assert (ns_points(results)[0], ew_points(results)[0]) == points


def test_weighted():
    results = scored(traveller([*SEVEN_TABLES[:6], "40% 430 + 60% -50"]))
    assert ns_points(results) == [5.6, 5.6, 1.2, 12, 5.6, 10, 2]


def test_split():
    results = scored(traveller([480, 450, 450, 450, 420, 420, -50, -50, -100, "-50 / 450"]))
    points = list(zip(ns_points(results), ew_points(results), strict=True))
    assert (points[-1], points[1]) == ((4, 5), (14, 5))


def test_a_fouled_board_is_scored_in_groups():
    points = ns_points(scored(traveller(TEN_SCORES, groups=[1] * 7 + [2] * 3)))
    assert (points[0], points[6]) == (17.5714, 0.4286)
    assert points[7:] == [12.6, 10.8, 9]  # 70%, 60% and 50% of 18


@pytest.mark.parametrize(
    ("preset", "size", "others", "percents"),
    [
        ("standard", 1, 9, [60]),
        ("standard", 2, 4, [65, 55]),
        ("standard", 2, 3, [81.25, 18.75]),  # over a third, so factored: 6.5 and 1.5 of 8
        ("acbl", 2, 3, [65, 55]),
        ("acbl", 3, 3, [70, 60, 50]),
        ("acbl", 3, 2, [91.75, 50, 8.25]),  # the larger group: 3.67, 2 and 0.33 of 4
    ],
)
def test_a_tiny_group_takes_fixed_awards(preset, size, others, percents):
    lines = traveller(TEN_SCORES[: size + others], groups=[1] * size + [2] * others)
    group = scored(lines, preset=preset).by_board[1][:size]
    assert [100 * line.ns_points / line.ns_top for line in group] == percents
    assert [100 * line.ew_points / line.ew_top for line in reversed(group)] == percents


def test_a_penalty_touches_nobody_else():
    facts = session(*(traveller([0] * 8, board) for board in range(1, 25)))
    fined = replace(facts.pairs[0], penalties=(PairPenalty(),))
    results = score_session(replace(facts, pairs=(fined, *facts.pairs[1:])))
    standing = results.standing_of[ns(1)]
    assert (standing.points, standing.maximum) == (Fraction("164.5"), 336)
    assert fixed(standing.percent) == "48.96"
    assert {row.points for row in results.standings[:-1]} == {168}


@pytest.mark.parametrize("text", ["60/40", "50/50"])
def test_bare_percentages_are_not_taken_for_a_split_score(text):
    with pytest.raises(Refusal, match="two scores or two percentages"):
        Ruling.parse(text)


def test_an_assigned_score_that_no_contract_gives_is_doubted():
    (warning,) = session(traveller(["40% 435 + 60% -50"])).warnings()
    assert "no contract gives NS 435" in warning


def test_a_group_of_four_is_factored_though_it_is_only_a_third():
    points = ns_points(scored(traveller([*TEN_SCORES, 50, 0], groups=[1] * 4 + [2] * 8)))
    assert points[:4] == [20, 14, 8, 2]  # (M + 1) * 12 / 4 - 1


def test_with_no_factoring_an_average_is_out_of_its_own_boards_top():
    line = scored(traveller([450, 420, 400, "AVE"]), factoring=Factoring.NONE).by_board[1][-1]
    assert (line.ns_points, line.ns_top) == (2, 4)


def test_an_award_to_one_side_alone_does_not_raise_the_top():
    results = scored(traveller([450, 420, "A60 / NP"]))
    assert ns_points(results) == [2, 0, 1.2]
    assert [line.ns_top for line in results.by_board[1]] == [2, 2, 2]
