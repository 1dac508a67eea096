from fractions import Fraction

import pytest

from scoring.bridge.facts import PairKey, PairLine
from scoring.bridge.figures import fixed
from scoring.bridge.ranking import Card, rank
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import PRESETS, BoardRounding, Factoring
from scoring.bridge.seats import Side
from tests.bridge.sessions import SEVEN_TABLES, ew, ew_points, ns, ns_points, scored, traveller

FIVE_OF_SIX = [450, 420, 420, -50, -100]


def test_seven_tables():
    results = scored(traveller(SEVEN_TABLES))
    assert ns_points(results) == [6, 6, 2, 12, 6, 10, 0]
    assert ew_points(results) == [6, 6, 10, 0, 6, 2, 12]


def test_acbl_gives_one_for_a_win():
    assert ns_points(scored(traveller(SEVEN_TABLES), preset="acbl")) == [3, 3, 1, 6, 3, 5, 0]


@pytest.mark.parametrize(
    ("factoring", "points", "top"),
    [
        ("neuberg", [9.8, 6.2, 6.2, 2.6, 0.2], 10),
        ("ties", [9, 6, 6, 3, 1], 10),
        ("scale", [10, 6.25, 6.25, 2.5, 0], 10),
        ("none", [8, 5, 5, 2, 0], 8),
    ],
)
def test_factoring(factoring, points, top):
    results = scored(traveller(FIVE_OF_SIX), traveller([0] * 6, 2), factoring=Factoring(factoring))
    assert ns_points(results) == points
    assert results.by_board[1][0].ns_top == top


@pytest.mark.parametrize("factoring", [Factoring.NEUBERG, Factoring.TIES, Factoring.SCALE])
def test_a_lone_result_gets_half(factoring):
    assert ns_points(scored(traveller([420]), traveller([0] * 6, 2), factoring=factoring)) == [5]


def test_boards_round_halves_up():
    boards = traveller(FIVE_OF_SIX), traveller([0] * 6, 2)
    tenths = scored(*boards, factoring=Factoring.SCALE, round_boards=BoardRounding.TENTHS)
    assert ns_points(tenths) == [10, 6.3, 6.3, 2.5, 0]
    assert ns_points(scored(*boards, factoring=Factoring.SCALE, preset="acbl"))[1] == 3.13


def test_passed_out_is_a_score_and_not_played_is_none():
    assert ns_points(scored(traveller([110, 0, -50, -100]))) == [6, 4, 2, 0]
    results = scored(traveller([110, None, -50, -100]), traveller([0] * 4, 2))
    assert ns_points(results) == [5.6667, 3, 0.3333]
    assert results.standing_of[ns(2)].boards == 1


def test_a_correction_moves_the_others():
    assert ns_points(scored(traveller([430, 430, 450, 460, 430, 450, -50]))) == [
        4,
        4,
        9,
        12,
        4,
        9,
        0,
    ]


def test_a_missed_board_does_no_harm():
    boards = [traveller([0] * 7, board) for board in range(1, 24)]
    standing = scored(*boards, traveller([None] + [0] * 6, 24)).standing_of[ns(1)]
    assert (standing.points, standing.maximum, standing.percent) == (138, 276, 50)
    assert standing.total == 144


def test_a_board_that_nobody_played_is_in_no_total():
    results = scored(traveller(SEVEN_TABLES), traveller([None] * 7, 2))
    assert list(results.by_board) == [1]
    assert {standing.maximum for standing in results.standings} == {12}


def test_a_single_result_has_no_percentage():
    assert [(row.percent, row.place) for row in scored(traveller([420])).standings] == [
        (None, None),
        (None, None),
    ]


@pytest.mark.parametrize(("table", "sat_ns", "sat_ew"), [(4, 12, 0), (7, 0, 12)])
def test_pairs_that_sat_the_wrong_way_keep_their_list(table, sat_ns, sat_ew):
    lines = traveller(SEVEN_TABLES)
    lines[table - 1] = lines[table - 1]._replace(ns=ew(table), ew=ns(table))
    results = scored(lines, winners=2)
    nominal_ns, nominal_ew = results.standing_of[ns(table)], results.standing_of[ew(table)]
    assert (nominal_ew.points, nominal_ew.list_name, nominal_ew.boards) == (sat_ns, "EW", 1)
    assert (nominal_ns.points, nominal_ns.list_name, nominal_ns.boards) == (sat_ew, "NS", 1)
    line, side = results.by_pair[ns(table)][1]
    assert (side, line.percent(side)) == (Side.EW, 100 * sat_ew // 12)


def test_a_pair_cannot_count_twice():
    with pytest.raises(Refusal, match="Pair 1NS would be counted twice on board 1"):
        scored(traveller([420]), traveller([450]))


@pytest.mark.parametrize(
    ("preset", "leaders"),
    [
        ("standard", ["61.31", "58.33", "57.74", "55.95"]),
        ("hand", ["61.30", "58.33", "57.73", "55.95"]),
    ],
)
def test_the_ranking_of_fourteen_pairs(preset, leaders):
    totals = [59, 86, 86, 82, 94, 103, 74, 65, 93, 94, 75, 97, 98, 70]
    cards = [
        Card(PairKey("A", PairLine.ALL, number), 14, Fraction(total), 168)
        for number, total in enumerate(totals, 1)
    ]
    rules = PRESETS[preset]
    standings = rank(cards, rules)
    places = [row.place_words for row in sorted(standings, key=lambda row: row.pair)]
    assert " ".join(places) == "14 7= 7= 9 4= 1 11 13 6 4= 10 3 2 12"
    assert [rules.show_percent(row.percent) for row in standings[:4]] == leaders


def test_places_follow_the_unrounded_percentage():
    cards = [Card(ns(1), 24, Fraction(150), 288), Card(ns(2), 24, Fraction("150.001"), 288)]
    first, second = rank(cards, PRESETS["standard"])
    assert fixed(first.percent) == fixed(second.percent)
    assert (first.pair, first.place_words, second.place_words) == (ns(2), "1", "2")


def test_acbl_takes_the_percentage_from_the_rounded_total():
    cards = [Card(ns(1), 3, Fraction(10), 18), Card(ns(2), 4, Fraction(12), 24)]
    first = rank(cards, PRESETS["acbl"])[0]
    assert (first.total, first.percent) == (Fraction("13.33"), Fraction(1333, 24))


def test_a_percentage_of_a_fractional_top():
    standing = rank([Card(ns(1), 1, Fraction("1.2"), Fraction("1.4"))], PRESETS["standard"])[0]
    assert fixed(standing.percent, 1) == "85.7"


def test_pairs_in_one_series_of_numbers_are_listed_the_way_they_mostly_sat():
    one, two = (PairKey("A", PairLine.ALL, number) for number in (1, 2))
    boards = [
        [traveller([420], board)[0]._replace(ns=north, ew=east)]
        for board, (north, east) in enumerate([(two, one), (one, two), (one, two)], 1)
    ]
    standings = scored(*boards, winners=2).standings
    assert [(row.pair, row.list_name) for row in standings] == [(one, "NS"), (two, "EW")]
