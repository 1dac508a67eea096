from dataclasses import replace
from fractions import Fraction

import pytest

from scoring.bridge.engine import score_session
from scoring.bridge.explanation import explain_board, explain_total
from scoring.bridge.facts import PairPenalty
from scoring.bridge.rules import BoardRounding, Factoring, Method
from tests.bridge.sessions import SEVEN_TABLES, ew, ns, scored, session, traveller

FULL = traveller([90] * 6, board=2)
SHORT = traveller([450, 420, 420, -50, -100])


def why(pair, *travellers, **rules):
    return " ".join(explain_board(scored(*travellers, **rules), pair, 1))


def test_a_plain_board():
    board = traveller([450, 450, 420, 400, -50])
    assert why(ns(1), board) == "You beat 3 pairs and tied with 1: 3 × 2 + 1 = 7 out of 8."
    assert why(ew(4), board) == "You beat 3 pairs and tied with 0: 3 × 2 + 0 = 6 out of 8."
    assert why(ns(1), board, preset="acbl").endswith("3 + 1 × ½ = 3.5 out of 4.")


@pytest.mark.parametrize(
    ("rules", "ending"),
    [
        ({}, "(5 + 1) × 6 ÷ 5 − 1 = 6.2 out of 10."),
        ({"preset": "acbl"}, "(2.5 + 0.5) × 6 ÷ 5 − 0.5 = 3.1 out of 5."),
        ({"factoring": Factoring.TIES}, "counts as a tie: 5 + 1 = 6 out of 10."),
        ({"factoring": Factoring.SCALE}, "5 × 5 ÷ 4 = 6.25 out of 10."),
        ({"factoring": Factoring.NONE}, "2 × 2 + 1 = 5 out of 8."),
        ({"factoring": Factoring.SCALE, "round_boards": BoardRounding.TENTHS}, "to 0.1: 6.3."),
    ],
)
def test_factoring(rules, ending):
    assert why(ns(2), SHORT, FULL, **rules).endswith(ending)


def test_averages():
    board = traveller([*SEVEN_TABLES[:6], "A6040"])
    assert why(ns(7), board).endswith("average-plus: 60% of 12 = 7.2.")
    winning = traveller([90] * 6 + [120], board=2)
    assert "rises from 60% to your own percentage" in why(ns(7), board, winning)
    assert why(ew(7), board, winning).endswith("0% of 12 = 0.")


def test_a_weighted_score():
    board = traveller([*SEVEN_TABLES[:6], "40% 430 + 60% -50"])
    assert why(ns(7), board).endswith("40% × 5.6 + 60% × −0.4 = 2 out of 12.")
    assert why(ns(1), board).endswith("1.6 × 2 + 2.4 = 5.6 out of 12.")


def test_a_split_score():
    board = traveller([480, 450, 450, 450, 420, 420, -50, -50, -100, "-50 / 450"])
    assert "assigned your side −450" in why(ew(10), board)
    assert why(ew(10), board).endswith("1 × 2 + 3 = 5 out of 18.")


def test_a_small_fouled_group():
    board = traveller(SEVEN_TABLES, groups=[0] * 5 + [1] * 2)
    assert "fouled" in why(ns(6), board)
    assert why(ns(6), board).endswith("fixed award: 65% of 12 = 7.8.")


def test_imps():
    field = traveller([450, 200, 420, 200, -50, 590])
    said = why(ns(3), field, method=Method.CROSS_IMPS)
    assert said.endswith("+10, +6 × 2, −1, −5 IMPs. That is +16 ÷ 5 = +3.2.")
    said = why(ns(7), traveller([620] * 4 + [170] * 3), method=Method.BUTLER)
    assert said.endswith(
        "+440 for your side. Your +170 is 270 below it, which is −7 on the IMP scale."
    )


def test_a_total_with_a_penalty_and_a_sit_out():
    facts = session(SHORT, FULL)
    pairs = [replace(p, penalties=(PairPenalty(Fraction(10)),)) for p in facts.pairs]
    assert explain_total(score_session(replace(facts, pairs=tuple(pairs))), ns(6)) == [
        "On 1 board you scored 5 out of a possible 10.",
        "A penalty takes off 1, leaving 4.",
        "The fullest card is out of 20, so yours is factored up to match: 4 × 20 ÷ 10 = 8.",
        "4 ÷ 10 = 40.00%.",
    ]


def test_a_percentage_says_how_it_was_shortened():
    results = scored(traveller(SEVEN_TABLES), preset="hand")
    assert explain_total(results, ns(3))[-1] == "2 ÷ 12 = 16.6667%, cut off at 16.66%."
