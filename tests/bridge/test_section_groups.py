"""Each section has a group that it is scored with, and a group that it is ranked with."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from scoring.bridge.engine import score_session
from scoring.bridge.facts import PairPenalty
from scoring.bridge.ranking import list_title
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Method, Rules, Scheme
from tests.bridge.sessions import ns, scored, session, traveller


def in_section(letter, lines):
    return [
        line._replace(ns=line.ns._replace(section=letter), ew=line.ew._replace(section=letter))
        for line in lines
    ]


def pair(letter, number):
    return ns(number)._replace(section=letter)


BOARD = [
    *in_section("A", traveller([420, 450])),
    *in_section("B", traveller([480, 170])),
    *in_section("C", traveller([-50, -100, 140])),
]


def test_two_sections_are_one_field_beside_a_third():
    results = scored(BOARD, winners=2, scoring_groups="A+B/C", ranking_groups="A+B/C")
    assert list(results.lists) == ["A+B NS", "A+B EW", "C NS", "C EW"]
    assert [standing.total for standing in results.lists["A+B NS"]] == [6, 4, 2, 0]
    assert [standing.total for standing in results.lists["C NS"]] == [4, 2, 0]
    assert [results.fullest_card(pair(letter, 1)) for letter in "ABC"] == [6, 6, 4]
    assert not results.totals_are_factored


def test_scored_together_and_ranked_apart():
    results = scored(BOARD, scoring_groups="A+B/C", rank_sections_apart=True)
    assert list(results.lists) == ["A all", "B all", "C all"]
    assert results.standing_of[pair("A", 2)].percent == Fraction(200, 3)


def test_scored_apart_and_ranked_together_the_percentages_decide():
    results = scored(BOARD, winners=2, scoring_groups="A/B/C")
    winners = [standing for standing in results.lists["NS"] if standing.place == 1]
    assert [standing.pair for standing in winners] == [pair("A", 2), pair("B", 1), pair("C", 3)]
    assert {standing.total for standing in winners} == {4}


def test_a_penalty_is_a_share_of_the_pairs_own_top():
    facts = session(BOARD, scoring_groups="A+B/C")
    fined = tuple(replace(each, penalties=(PairPenalty(),)) for each in facts.pairs)
    standings = score_session(replace(facts, pairs=fined)).standing_of
    assert [standings[pair(letter, 1)].penalty for letter in "AC"] == [1.5, 1]


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("preset", ["standard", "acbl", "hand"])
def test_a_group_scores_as_it_would_in_a_session_of_its_own(method, preset):
    dice, outcomes = Random(preset + method), [420, 450, -50, 170, 980, "A6040", None]
    lines = {
        letter: [
            line
            for board in range(1, boards + 1)
            for line in in_section(letter, traveller(dice.choices(outcomes, k=tables), board))
        ]
        for letter, tables, boards in (("A", 3, 4), ("B", 4, 4), ("C", 5, 6))
    }
    rules = {"method": method, "preset": preset, "winners": 2, "masterpoints": Scheme.ACBL}
    grouped = scored(*lines.values(), scoring_groups="A+B/C", ranking_groups="A+B/C", **rules)
    alone = [scored(lines["A"], lines["B"], **rules), scored(lines["C"], **rules)]
    assert set(grouped.lines) == {line for results in alone for line in results.lines}
    assert [replace(each, list_name=each.list_name[-2:]) for each in grouped.standings] == [
        standing for results in alone for standing in results.standings
    ]


def test_a_list_is_titled_by_its_sections():
    assert list_title("A+B+D EW") == "Sections A, B and D, East-West"
    assert list_title("C all") == "Section C"


@pytest.mark.parametrize("grouping", ["A+B/A", "A//B", "A B", "A+" * 7000], ids=range(4))
def test_a_grouping_that_makes_no_sense(grouping):
    with pytest.raises(Refusal, match="does not group the sections"):
        Rules(scoring_groups=grouping)
