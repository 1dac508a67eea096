import os
import random
import re
from dataclasses import replace
from fractions import Fraction

import pytest

from scoring.bridge.engine import score_session
from scoring.bridge.explanation import board_working, explain_board, explain_total
from scoring.bridge.facts import PairPenalty
from scoring.bridge.rules import BoardRounding, CrossImps, Datum, Factoring, Method
from tests.bridge.sessions import SEVEN_TABLES, ew, ns, scored, session, traveller
from tests.formats.random_sessions import random_session

FULL = traveller([90] * 6, board=2)
SHORT = traveller([450, 420, 420, -50, -100])


def why(pair, *travellers, **rules):
    return " ".join(explain_board(scored(*travellers, **rules), pair, 1))


def test_a_plain_board():
    board = traveller([450, 450, 420, 400, -50])
    assert why(ns(1), board) == "This pair beat 3 pairs and tied with 1: 3 × 2 + 1 = 7 out of 8."
    assert why(ew(4), board) == "This pair beat 3 pairs and tied with 0: 3 × 2 + 0 = 6 out of 8."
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
    assert "rises from 60% to its own percentage" in why(ns(7), board, winning)
    assert why(ew(7), board, winning).endswith("0% of 12 = 0.")


def test_a_weighted_score():
    board = traveller([*SEVEN_TABLES[:6], "40% 430 + 60% -50"])
    assert why(ns(7), board).endswith("40% × 5 + 60% × 0 = 2 out of 12.")
    assert why(ns(1), board).endswith("1.6 × 2 + 2.4 = 5.6 out of 12.")


def test_a_split_score():
    board = traveller([480, 450, 450, 450, 420, 420, -50, -50, -100, "-50 / 450"])
    assert "assigned this pair −450" in why(ew(10), board)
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
        "+440 for this pair’s side. "
        "The score of +170 is 270 below it, which is −7 on the IMP scale."
    )


def test_a_total_with_a_penalty_and_a_sit_out():
    facts = session(SHORT, FULL)
    pairs = [replace(p, penalties=(PairPenalty(Fraction(10)),)) for p in facts.pairs]
    assert explain_total(score_session(replace(facts, pairs=tuple(pairs))), ns(6)) == [
        "On 1 board this pair scored 5 out of a possible 10.",
        "A penalty takes off 1, leaving 4.",
        "The fullest card is out of 20, so this one is factored up to match: 4 × 20 ÷ 10 = 8.",
        "4 ÷ 10 = 40.00%.",
    ]


def test_a_percentage_says_how_it_was_shortened():
    results = scored(traveller(SEVEN_TABLES), preset="hand")
    assert explain_total(results, ns(3))[-1] == "2 ÷ 12 = 16.6667%, cut off at 16.66%."


@pytest.mark.parametrize(
    ("boards", "rules", "best"),
    [
        ([traveller([450, 420, 400, 170])], {}, "6"),
        ([traveller([450, 420, 400, "AVE"])], {}, "5.6667"),
        ([traveller([450, 420, 400, "AVE"])], {"preset": "acbl"}, "2.83"),
        ([traveller([450, 420, 400, "AVE"])], {"preset": "hand"}, "5"),
        ([SHORT, FULL], {"factoring": Factoring.NONE}, "8"),
        ([traveller([450, 420, 400, 170, 140, 110], groups=[1, 1, 0, 0, 0, 0])], {}, "6.5"),
    ],
)
def test_beating_everybody_is_said_to_earn_what_the_best_pair_got(boards, rules, best):
    results = scored(*boards, **rules)
    assert f"comes to {best}." in board_working(results, ns(2), 1).about_the_top
    assert f"and {best} is" in board_working(results, ns(1), 1).about_the_top


@pytest.mark.parametrize(
    ("ruling", "words"),
    [
        ("450 / A-", "East-West were given average-minus."),
        ("450 / NP", "not scored for East-West"),
        ("450 / -50", "East-West were assigned +50."),
        ("1/3 450 + 2/3 -50", "1/3 × 4 + 2/3 × 0 = 1.3333 out of 4."),
    ],
)
def test_what_a_ruling_gave(ruling, words):
    assert words in why(ns(1), traveller([ruling, 420, 400]))


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"cross_imps": CrossImps.SUM}, "They add up to +16."),
        ({"cross_imps": CrossImps.SCORES}, "6 scores, that is +16 ÷ 6 = +2.6667."),
        ({"method": Method.BUTLER, "datum_drops": 0}, "the mean score, to the nearest 10: +300"),
        ({"method": Method.BUTLER, "datum_drops": 2}, "2 highest and the 2 lowest, to the nearest"),
        ({"method": Method.BUTLER, "datum": Datum.MEDIAN}, "scores, to the nearest 10: +310"),
    ],
)
def test_each_choice_at_imps_is_explained(rules, words):
    field = traveller([450, 200, 420, 200, -50, 590])
    assert words in why(ns(3), field, **{"method": Method.CROSS_IMPS} | rules)


def test_an_average_that_follows_a_pairs_imps():
    said = why(ns(1), traveller(["A6040", 0]), traveller([420, 170], 2), method=Method.CROSS_IMPS)
    assert said.endswith("its own mean on the boards where it has a real result: +6 IMPs.")


def test_a_total_at_imps_takes_its_penalty_after_factoring():
    boards = traveller([420, 170]), traveller([None, 170], 2)
    facts = session(*boards, method=Method.CROSS_IMPS, imps_per_board=True)
    pairs = [replace(p, penalties=(PairPenalty(),)) for p in facts.pairs]
    assert explain_total(score_session(replace(facts, pairs=tuple(pairs))), ns(1)) == [
        "On 1 board this pair scored +6 IMPs.",
        "The fullest card is out of 2 boards, so this one is factored up to match: 6 × 2 ÷ 1 = 12.",
        "A penalty takes off 3, leaving 9.",
        "For one board, that is 9 ÷ 2 = +4.5 IMPs.",
    ]


FIGURE = r"[+−]?[0-9]+(?:\.[0-9]+)?"


def value_of(text):
    """Of a figure, or of a sum as the page prints it."""
    signs = str.maketrans({"−": "-", "×": "*", "÷": "/", "%": "/100", "½": "0.5"})
    return eval(text.replace("% of", "% ×").translate(signs))


@pytest.mark.parametrize("seed", range(int(os.environ.get("EXPLAINED_SESSIONS", "12"))))
def test_every_sum_is_true_and_the_last_figure_is_the_score(seed):
    dice, facts = random.Random(seed), random_session(seed)
    choices = {"cross_imps": dice.choice(list(CrossImps)), "datum_drops": dice.randrange(3)}
    results = score_session(replace(facts, rules=replace(facts.rules, **choices)))
    for pair, card in results.by_pair.items():
        for board, (line, side) in card.items():
            said = " ".join(explain_board(results, pair, board))
            everything = [said, board_working(results, pair, board).about_the_top]
            everything += explain_total(results, pair)
            assert not re.search(r"(?i)\byou", " ".join(everything))  # anybody may be reading
            for sum_, figure in re.findall(
                rf"(?:: |is )([-+−0-9(](?:[^:a-z]|of)*?) = ({FIGURE})", said
            ):
                assert value_of(sum_) == pytest.approx(value_of(figure), abs=0.002), said
            last = re.findall(FIGURE, re.sub(r"out of [0-9.]+", "", said))[-1]
            assert value_of(last) == pytest.approx(float(line.points(side)), abs=0.0001), said
