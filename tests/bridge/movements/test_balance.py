from dataclasses import replace
from itertools import combinations
from statistics import pstdev

import pytest

from scoring.bridge.movements.balance import balance, ranking_balance
from scoring.bridge.movements.catalogue import Spec, build, with_half_table
from scoring.bridge.movements.description import describe
from scoring.bridge.movements.howell import from_start
from scoring.bridge.movements.howell_search import search
from scoring.bridge.movements.validation import validate


@pytest.mark.parametrize("size", [1, 3])
@pytest.mark.parametrize(
    ("tables", "switched", "sd"),
    [
        (7, 0, 3.4896),
        (7, 1, 1.0491),
        (7, 2, 3.3086),
        (5, 1, 1.6178),
        (9, 1, 1.1646),
        (11, 1, 1.8748),
        (13, 2, 1.7727),
        (15, 2, 1.6328),
    ],
)
def test_published_mitchells(tables, switched, sd, size):
    assert round(balance(build(Spec("mitchell", tables, None, size, switched))), 4) == sd


@pytest.mark.parametrize(
    ("tables", "switched"), [(5, 1), (7, 1), (9, 1), (11, 1), (13, 2), (15, 2)]
)
def test_the_best_arrow_switch_is_the_published_one(tables, switched):
    best = build(Spec("mitchell", tables, arrow_switch=None))
    assert best == build(Spec("mitchell", tables, arrow_switch=switched))
    assert best.winners == 1


@pytest.mark.parametrize(
    ("tables", "rounds", "sd"),
    [
        (4, 7, 0),
        (6, 11, 0),
        (8, 15, 0),
        (5, 9, 1.7889),
        (7, 13, 1.8516),
        (6, 9, 1.7814),
        (8, 13, 1.9821),
    ],
)
def test_howells_reach_their_targets(tables, rounds, sd):
    movement = build(Spec("howell", tables, rounds))
    assert round(balance(movement), 4) <= sd
    assert not validate(movement).shared_boards


@pytest.mark.parametrize("spec", [Spec("skip", 8), Spec("howell", 5, 7), Spec("web", 10, 7, 3, 1)])
def test_half_tables_against_the_definition(spec):
    movement = with_half_table(build(spec))
    sums = dict.fromkeys(map(frozenset, combinations(movement.pairs, 2)), 0)
    for boards in {row.boards for row in movement.played}:
        rows = [row for row in movement.played if row.boards == boards]
        seats = [(row, way, key) for row in rows for way, key in ((1, row.ns), (-1, row.ew))]
        for (row, way, key), (other_row, other_way, other) in combinations(seats, 2):
            sums[frozenset((key, other))] += len(rows) - 1 if row == other_row else way * other_way
    assert balance(movement) == pytest.approx(pstdev(sums.values()))


def test_two_winners_are_judged_within_each_direction():
    assert ranking_balance(build(Spec("mitchell", 7))) == 0
    assert ranking_balance(build(Spec("mitchell", 7, 5))) > 0


def test_the_stored_starts_are_what_the_search_finds():
    for tables, rounds in ((3, 5), (4, 7), (6, 9), (7, 13)):
        assert from_start(search(tables, rounds), rounds, 2) == build(
            Spec("howell", tables, rounds)
        )


def test_a_hesitation_mitchell_reaches_its_known_balance():
    movement = build(Spec("hesitation", 7, 8, arrow_switch=1))
    assert round(balance(movement), 4) == 2.2760
    assert "Arrow switch in round 8, except at table 7." in describe(movement)


@pytest.mark.parametrize("tables", [5, 9, 13])
@pytest.mark.parametrize("switched", [1, 2])
def test_leaving_the_hesitation_table_alone_balances_better(tables, switched):
    everywhere = replace(build(Spec("hesitation", tables)), pivot_table=None)
    ours = build(Spec("hesitation", tables, arrow_switch=switched))
    assert balance(ours) < balance(everywhere.arrow_switched(switched))
