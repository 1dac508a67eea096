from dataclasses import replace
from fractions import Fraction as F

import pytest

from scoring.bridge.engine import score_session
from scoring.bridge.facts import Entrant, Fixture, SessionFacts, entrant_key
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Event, Rules
from scoring.bridge.swiss.next_round import Triangle, next_round

# The first five rounds of a real Swiss of 8-board matches: two teams, and the first one's margin.
REAL = [
    [(1, 2, 17), (3, 4, 9), (5, 6, 7), (7, 8, 14), (9, 10, -15)],
    [(1, 10, 2), (7, 3, 14), (5, 4, 28), (6, 8, -5), (9, 2, -2)],
    [(5, 7, 53), (1, 3, -10), (10, 8, -42), (6, 2, -16), (9, 4, -21)],
    [(5, 8, -4), (1, 7, -10), (3, 2, -4), (4, 10, 16), (6, 9, 10)],
    [(5, 2, 7), (8, 4, -10), (7, 6, -22), (3, 10, 1), (1, 9, -3)],
]


def swiss(rounds, teams=10, boards=8):
    """A margin of None is a match not yet played."""
    fixtures = tuple(
        Fixture(number, (entrant_key(one), entrant_key(other)), boards, imps)
        for number, matches in enumerate(rounds, 1)
        for one, other, net in matches
        for imps in [None if net is None else (F(max(net, 0)), F(max(-net, 0)))]
    )
    entrants = tuple(Entrant(entrant_key(number)) for number in range(1, teams + 1))
    rules = Rules(event=Event.SWISS_TEAMS)
    return SessionFacts((), (), (), rules, entrants=entrants, fixtures=fixtures)


def coming(facts, **options):
    return next_round(score_session(facts), **options)


def numbers(drawn):
    return [(one.number, other.number) for one, other in drawn.draw.matches]


def unplayed(matches):
    return [(one, other, None) for one, other, _ in matches]


@pytest.mark.parametrize("played", range(5))
def test_the_draws_of_a_real_event(played):
    drawn = coming(swiss(REAL[:played]))
    assert drawn.number == played + 1
    assert numbers(drawn) == [(one, other) for one, other, _ in REAL[played]]


@pytest.mark.parametrize("second", [REAL[1], unplayed(REAL[1])])
def test_a_round_behind(second):
    drawn = coming(swiss([REAL[0], second]), lagged=True)
    assert (drawn.number, drawn.after) == (3, 1)
    assert numbers(drawn) == [(1, 7), (10, 3), (5, 8), (6, 9), (4, 2)]


def test_of_two_that_are_level_the_lower_number_goes_first():
    drawn = coming(swiss([[(10, 1, 5), (9, 3, 5), (2, 4, 5), (5, 6, 0), (7, 8, 0)]]))
    assert numbers(drawn) == [(2, 9), (10, 5), (6, 7), (8, 1), (3, 4)]


def test_a_carry_over_counts():
    facts = swiss([], teams=4)
    ahead = replace(facts.entrants[3], carry_over=F(1))
    assert numbers(coming(replace(facts, entrants=(*facts.entrants[:3], ahead))))[0] == (4, 1)


def test_a_bye_is_worth_12_and_is_not_given_twice():
    drawn = coming(swiss([[(1, 2, 50)], [(1, 3, 50)]], teams=3))
    assert list(drawn.totals.values()) == [40, 12, 12]
    assert drawn.draw.bye.number == 1


def test_two_teams_that_are_missing_have_no_bye():
    assert list(coming(swiss([[(1, 2, 50)]], teams=5)).totals.values()) == [20, 0, 0, 0, 0]


def test_a_long_triangle_is_two_whole_matches_each_and_no_bye():
    rounds = [[(1, 2, 0), (3, 4, 0), (5, 6, 0)], [(1, 3, 0), (2, 4, 0), (5, 7, 0), (6, 7, 0)]]
    assert {each.total for each in score_session(swiss(rounds, teams=7)).standings} == {20}


def test_a_short_triangle_is_two_half_matches_each():
    facts = swiss([[(1, 2, 5), (1, 3, -2), (2, 3, 0)]], teams=3, boards=4)
    totals = {each.entrant.number: each.total for each in score_session(facts).standings}
    assert totals == {1: 7 + 4, 2: 3 + 5, 3: 6 + 5}


def test_the_next_triangle_goes_to_other_teams():
    first = [(5, 6, 0), (5, 7, 0), (6, 7, 0), (1, 8, 0), (2, 9, 0), (3, 4, 0)]
    drawn = coming(swiss([first], teams=9), triangle=Triangle.SHORT)
    assert [side.number for side in drawn.draw.triangle] == [4, 8, 9]


@pytest.mark.parametrize("listed", [[], unplayed([(5, 6, 0), (5, 7, 0), (6, 7, 0)])])
def test_a_long_triangle_stays_together_for_its_second_round(listed):
    drawn = coming(swiss([[(1, 2, 9), (3, 4, 5), *listed]], teams=7), triangle=Triangle.LONG)
    assert numbers(drawn) == [(1, 3), (4, 2)]
    assert [side.number for side in drawn.draw.triangle] == [5, 6, 7]


def test_a_long_triangle_cannot_begin_in_an_even_round():
    with pytest.raises(Refusal, match="round 1 does not show one"):
        coming(swiss([[(1, 2, 9), (3, 4, 5)]], teams=5), triangle=Triangle.LONG)


def test_a_round_still_being_played_is_refused():
    with pytest.raises(Refusal, match=r"after round 2\. Round 2, 9 v 2 is unplayed"):
        coming(swiss([REAL[0], [*REAL[1][:4], (9, 2, None)]]))


def test_an_earlier_match_without_a_result_is_warned_of():
    drawn = coming(swiss([[*REAL[0][:4], (9, 10, None)], REAL[1]]))
    assert drawn.warnings == ("Round 1, 9 v 10 is unplayed, and counts for nothing in this draw.",)


def test_a_round_that_is_drawn_but_not_begun_is_drawn_afresh():
    drawn = coming(swiss([REAL[0], unplayed(REAL[1])]))
    assert numbers(drawn) == [(one, other) for one, other, _ in REAL[1]]
    assert "Round 2 already has a draw" in drawn.warnings[0]
