from dataclasses import replace
from fractions import Fraction as F

import pytest

from scoring.bridge.engine import score_session
from scoring.bridge.facts import Fixture, Line, PairFacts, PairPenalty, entrant_key
from scoring.bridge.matches import MatchState
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Event, Method
from scoring.bridge.table_result import NOT_PLAYED, PENDING, TableResult
from tests.bridge.sessions import session


def match(number, ns, ew, scores, first=1):
    return [
        Line(board, entrant_key(ns), entrant_key(ew), result, round=number)
        for board, score in enumerate(scores, first)
        for result in [TableResult.of_score(score) if isinstance(score, int) else score]
    ]


def swiss(*matches, **rules):
    return session(*matches, event=Event.SWISS_PAIRS, **rules)


def totals(facts):
    return {each.entrant.number: each.total for each in score_session(facts).standings}


# Pair 1 has 8 of 14, which is 57.14%, and so has pair 4.
ROUND_1 = match(1, 1, 2, [140] + [110] * 6), match(1, 3, 4, [110] * 7)


def test_a_match_earns_points_by_its_percentage():
    first, second = score_session(swiss(*ROUND_1)).matches
    assert first.percents == (F(400, 7), F(300, 7))
    assert (first.points, second.points) == ((15, 5), (5, 15))


def test_pairs_rank_on_their_victory_points_and_ties_share_a_place():
    round_2 = match(2, 1, 4, [140] * 7, 8), match(2, 2, 3, [110] * 7, 8)
    standings = score_session(swiss(*ROUND_1, *round_2)).standings
    assert [(s.entrant.number, s.total, s.place_words, s.boards) for s in standings] == [
        (1, 35, "1", 14),
        (3, 25, "2", 14),
        (4, 15, "3", 14),
        (2, 5, "4", 14),
    ]
    level = score_session(swiss(*ROUND_1)).standings
    assert [each.place_words for each in level] == ["1=", "1=", "3=", "3="]


def test_boards_dealt_again_under_the_same_numbers_are_kept_apart():
    facts = swiss(*ROUND_1, match(2, 1, 4, [630] * 7), match(2, 2, 3, [600] * 7))
    assert totals(facts) == {1: 35, 3: 25, 4: 15, 2: 5}
    assert {each.line for each in score_session(facts).lines} == set(facts.lines)


def test_a_pair_may_change_direction_within_a_match():
    turned = match(1, 1, 2, [110] * 6), match(1, 2, 1, [90], 7), ROUND_1[1]
    assert totals(swiss(*turned))[1] == 15


def test_a_match_that_lost_a_board_keeps_the_scale_of_the_round():
    """62.5% is 18 over seven boards, and would be 16 over four."""
    short = match(1, 1, 2, [140, 110, 110, 110, NOT_PLAYED])
    assert totals(swiss(short, ROUND_1[1], factoring="none"))[1] == 18


def test_a_match_with_a_result_to_come_has_no_points():
    waiting = match(1, 1, 2, [140, PENDING])
    first, _ = score_session(swiss(waiting, match(1, 3, 4, [110] * 2))).matches
    assert (first.state, first.points) == (MatchState.INCOMPLETE, None)


def with_a_fifth(facts, **more):
    return replace(facts, pairs=(*facts.pairs, PairFacts(entrant_key(5), **more)))


@pytest.mark.parametrize(
    ("rules", "points"), [({}, 12), ({"bye_percent": 50}, 10), ({"vp": "none"}, 60)]
)
def test_the_one_pair_missing_from_a_round_has_a_bye(rules, points):
    assert totals(with_a_fifth(swiss(*ROUND_1, **rules)))[5] == points


def test_a_recorded_bye_counts_once():
    facts = replace(with_a_fifth(swiss(*ROUND_1)), fixtures=(Fixture(1, (entrant_key(5),)),))
    assert totals(facts)[5] == 12


def test_a_fine_comes_off_the_victory_points():
    assert totals(with_a_fifth(swiss(*ROUND_1), penalties=(PairPenalty(),)))[5] == F("11.5")


def test_at_imps_a_match_goes_by_the_continuous_scale():
    """200 points are 5 IMPs, worth 12.18 over seven boards."""
    facts = swiss(match(1, 1, 2, [310] + [110] * 6), ROUND_1[1], method=Method.CROSS_IMPS)
    assert totals(facts)[1] == F("12.18")


def test_a_result_needs_its_round():
    with pytest.raises(Refusal, match="needs the round of each result, and board 1, 1 v 2"):
        score_session(swiss(match(None, 1, 2, [110])))


def test_a_pair_plays_a_board_once_in_a_round():
    with pytest.raises(Refusal, match="Round 1: Pair 1 would be counted twice on board 1"):
        score_session(swiss(match(1, 1, 2, [110]), match(1, 1, 3, [110])))
