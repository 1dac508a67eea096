"""The choices at IMP pairs and on the ABF's scale, and rules stored before they were choices."""

from dataclasses import replace
from fractions import Fraction

import pytest

from scoring.bridge.engine import score_session
from scoring.bridge.facts import PairPenalty
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import CrossImps, Datum, Method, Rules, Scheme
from scoring.formats.pbn import extras
from scoring.formats.stated_rules import parse_rules, rules_text
from scoring.models import Club
from tests.bridge.sessions import ns, ns_points, scored, session, traveller

CROSS, BUTLER = {"method": Method.CROSS_IMPS}, {"method": Method.BUTLER}
SIX = [450, 200, 420, 200, -50, 590]
FIRST_RELEASE = (
    "points_per_win=2 factoring=neuberg round_boards=exact percentages=rounded "
    "fixed_averages=false small_groups=a-third method=butler winners=1 "
    "rank_sections_apart=false masterpoints=abf"
)
STORED_BY_FIRST_RELEASE = {"points_per_win": 2, "method": "butler", "masterpoints": "abf"}
AS_FIRST_RELEASED = Rules(
    method=Method.BUTLER,
    masterpoints=Scheme.ABF,
    fixed_imp_averages=True,
    factor_imp_penalties=True,
    abf_taper=False,
)


@pytest.mark.parametrize(
    ("rule", "points"), [(CrossImps.COMPARISONS, 3.2), ("scores", 2.6667), ("sum", 16)]
)
def test_what_cross_imps_are_divided_by(rule, points):
    assert ns_points(scored(traveller(SIX), **CROSS, cross_imps=CrossImps(rule)))[2] == points


@pytest.mark.parametrize(
    ("scores", "rules", "datum"),
    [
        ([1430, 420, 420, 170, 140], {}, 340),
        ([1430, 420, 420, 170, 140], {"datum_drops": 0}, 520),
        ([1430, 420, 420, 170, 140], {"datum": Datum.MEDIAN}, 420),
        ([1430, 420, 170, 140], {"datum": Datum.MEDIAN}, 300),
        ([1430, 980, 450, 420, 170, -50, -800], {"datum_drops": 2}, 350),
        ([1430, 420, 420, 170, 140], {"datum_drops": 2}, 340),
        ([430, -50, 420], {}, 270),
        ([430, -50, 420], {"datum_keeps": 1}, 420),
        ([420], {"datum_drops": 3}, 420),
    ],
)
def test_the_datum(scores, rules, datum):
    assert scored(traveller(scores), **BUTLER, **rules).lines[0].datum == datum


@pytest.mark.parametrize(
    ("ruling", "rules", "points"),
    [
        ("A6060", {}, [6, 3]),
        ("A4040", {}, [-3, -6]),
        ("A5050", {}, [0, 0]),
        ("A7070", {}, [3, 3]),
        ("A6060", {"fixed_imp_averages": True}, [3, 3]),
        ("A4040", {"preset": "hand"}, [-3, -3]),
    ],
)
def test_an_average_at_imps_follows_the_pairs_own_mean(ruling, rules, points):
    results = scored(traveller([420, 170]), traveller([ruling, ruling], 2), **CROSS, **rules)
    assert ns_points(results, 2) == points


def test_summed_cross_imps_give_an_average_for_each_comparison():
    results = scored(traveller(["A6040", 420, 420, 420]), **CROSS, cross_imps=CrossImps.SUM)
    assert ns_points(results)[0] == 9


def cost_of_a_penalty_after_sitting_out(**rules):
    boards = [traveller([420, 170, 170], board) for board in (1, 2, 3, 4)]
    facts = session(*boards, traveller([None, 170, 170], 5), **CROSS, **rules)
    fined = replace(facts.pairs[0], penalties=(PairPenalty(),))
    after = score_session(replace(facts, pairs=(fined, *facts.pairs[1:])))
    return score_session(facts).standing_of[ns(1)].total - after.standing_of[ns(1)].total


def test_a_penalty_of_three_imps_takes_three():
    assert cost_of_a_penalty_after_sitting_out() == 3
    assert cost_of_a_penalty_after_sitting_out(factor_imp_penalties=True) == Fraction("3.75")


def test_imps_for_a_board():
    boards = traveller([420, 170]), traveller([420, 420], 2)
    assert scored(*boards, **CROSS, imps_per_board=True).standing_of[ns(1)].total == 3


@pytest.mark.parametrize(
    ("tables", "rules", "first"),
    [
        (15, {}, 90),
        (16, {}, 95),
        (20, {}, 107),
        (20, {"abf_taper": False}, 120),
        (30, {"winners": 2}, 90),
        (40, {"winners": 2}, 107),
        (6, {"abf_weight": 2.5}, 60),
    ],
)
def test_the_abfs_first_award(tables, rules, first):
    scores = [10 * table for table in range(tables)]
    # A second board, for the first table alone, parts the best pair from the best the other way.
    boards = traveller(scores), traveller(["A4040"], 2)
    results = scored(*boards, masterpoints=Scheme.ABF, fixed_averages=True, **rules)
    assert results.standings[0].masterpoints == first


def test_rules_stored_or_exported_by_the_first_release_score_as_they_did():
    assert Rules.from_dict(STORED_BY_FIRST_RELEASE) == AS_FIRST_RELEASED
    assert parse_rules(FIRST_RELEASE) == AS_FIRST_RELEASED
    assert extras.parse_rules(FIRST_RELEASE.replace(" ", ";")) == AS_FIRST_RELEASED


def test_a_new_session_gets_todays_rules():
    todays = Rules(method=Method.BUTLER, masterpoints=Scheme.ABF)
    assert Club(stored_rules=STORED_BY_FIRST_RELEASE).rules == todays
    assert parse_rules("method=butler masterpoints=abf") == todays


def test_every_choice_reads_back():
    rules = Rules(
        **CROSS,
        cross_imps=CrossImps.SUM,
        datum=Datum.MEDIAN,
        datum_drops=3,
        datum_keeps=1,
        imps_per_board=True,
        abf_weight=2.5,
    )
    assert parse_rules(rules_text(rules)) == rules
    assert extras.parse_rules(extras.rules_text(rules)) == rules


@pytest.mark.parametrize(
    "text", ["datum_drops=21", "datum_drops=1.5", "datum_keeps=0", "abf_weight=nan", "abf_weight=0"]
)
def test_a_rule_out_of_range_is_refused_by_name(text):
    with pytest.raises(Refusal, match=text.partition("=")[0]):
        parse_rules(text)
