from fractions import Fraction

import pytest

from scoring.bridge.facts import PairKey, PairLine
from scoring.bridge.masterpoints import masterpoint_note, with_masterpoints
from scoring.bridge.ranking import Card, rank
from scoring.bridge.rules import Rules, Scheme


def standings(totals, scheme, lists=("all",), boards=24):
    cards = [
        Card(PairKey("A", PairLine(name.upper()), n), boards, Fraction(total), 200, list_name=name)
        for name in lists
        for n, total in enumerate(totals)
    ]
    return with_masterpoints(rank(cards, Rules()), scheme)


def awards(*args, **options):
    return [s.masterpoints for s in standings(*args, **options) if s.masterpoints]


def distinct(pairs):
    return range(100, 100 - pairs, -1)


@pytest.mark.parametrize(
    ("scheme", "pairs", "lists", "paid"),
    [
        (Scheme.EBU, 17, ["all"], [36, 30, 24, 18, 12, 6]),  # eight full tables
        (Scheme.EBU, 9, ["NS", "EW"], [30, 20, 10] * 2),
        (Scheme.EBU, 6, ["all"], [12, 6]),
        (Scheme.EBU, 5, ["all"], []),
        (Scheme.EBU, 4, ["NS", "EW"], []),
        (Scheme.ACBL, 10, ["all"], [100, 70, 50, 35]),
        (Scheme.ACBL, 17, ["all"], [150, 105, 75, 53, 30, 25, 21]),
        (Scheme.ABF, 8, ["NS", "EW"], [24, 17, 12, 8] * 2),
        (Scheme.ABF, 9, ["all"], [30, 21, 15, 10]),
        (Scheme.NONE, 10, ["all"], []),
    ],
)
def test_the_scales(scheme, pairs, lists, paid):
    assert awards(distinct(pairs), scheme, lists) == paid


def test_tied_pairs_pool_their_places():
    assert awards([100, 100, 90, 80, 80, 5, 4, 3, 2, 1], Scheme.ACBL) == [85, 85, 50, 18, 18]


def test_an_ebu_share_rounds_up_and_is_never_under_six():
    assert awards([100, 90, 90, 90, 2, 1], Scheme.EBU) == [12, 6, 6, 6]
    assert awards([100] * 5 + list(range(12)), Scheme.EBU) == [24] * 5 + [6]
    assert awards([100] * 4 + [1], Scheme.EBU, ["NS", "EW"]) == [8] * 8


@pytest.mark.parametrize("boards", [17, 36])
def test_no_ebu_scale_is_guessed_for_other_lengths(boards):
    ranked = standings(distinct(12), Scheme.EBU, boards=boards)
    assert not any(standing.masterpoints for standing in ranked)
    assert f"no EBU scale is on file for {boards} boards" in masterpoint_note(ranked, Scheme.EBU)


def ebu_awards(boards_played):
    cards = [
        Card(PairKey("A", PairLine.ALL, n), boards, Fraction(boards * (10 - n)), boards * 10)
        for n, boards in enumerate(boards_played, 1)
    ]
    return [s.masterpoints for s in with_masterpoints(rank(cards, Rules()), Scheme.EBU)]


def test_a_sit_out_does_not_make_the_session_too_short():
    assert ebu_awards([18] * 6 + [15]) == [12, 6, 0, 0, 0, 0, 0]


def test_pairs_that_played_nothing_make_no_table():
    assert ebu_awards([18] * 6 + [0, 0]) == [12, 6, 0, 0, 0, 0, 0, 0]
