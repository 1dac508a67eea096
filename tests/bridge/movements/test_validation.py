from dataclasses import replace

import pytest

from scoring.bridge.facts import PairLine
from scoring.bridge.movements.movement import Movement, Seating, pair
from scoring.bridge.movements.validation import validate

FIRST = (1, 1, 1, 2, (1, 2))


def own(*rows):
    seatings = tuple(Seating(r, t, pair(ns), pair(ew), boards) for r, t, ns, ew, boards in rows)
    return Movement("Ours", seatings, winners=1)


@pytest.mark.parametrize(
    ("row", "error"),
    [
        (
            (2, 2, 3, 1, (2, 3)),
            "Round 2, table 2: pair 1 has already played board 2, in round 1, table 1.",
        ),
        ((1, 2, 3, 1, (3, 4)), "Round 1: pair 1 is at tables 1 and 2 at once."),
        ((1, 1, 3, 4, (3, 4)), "Round 1, table 1: the table is used more than once."),
        ((1, 2, 3, 3, (3, 4)), "Round 1, table 2: pair 3 cannot play against itself."),
        ((1, 2, 3, 4, ()), "Round 1, table 2: there are no boards."),
        ((1, 2, 3, 4, (3, 3)), "Round 1, table 2: board 3 would be played twice."),
        ((1, 2, 3, 4, (0,)), "Round 1, table 2: boards run from 1 to 9,999, not 0."),
        ((1, 2, 3, 4, tuple(range(1, 202))), "A movement can have 200 boards at most, not 201."),
    ],
)
def test_each_fault_is_named(row, error):
    assert validate(own(row, FIRST)).errors == [error]


@pytest.mark.parametrize(
    ("movement", "words"),
    [
        (own(), "no table"),
        (replace(own(FIRST), missing=pair(9)), "missing pair, 9"),
        (replace(own(FIRST, (2, 1, 3, 1, (3,))), winners=2), "pair 1 changes direction"),
        (Movement("", (Seating(1, 1, pair(1), pair(1, PairLine.EW), (1,)),), 1), "some without"),
    ],
)
def test_faults_of_the_whole(movement, words):
    (error,) = validate(movement).errors
    assert words in error


def test_repeats_and_sharing_are_reported_but_allowed():
    movement = own(FIRST, (1, 2, 3, 4, (2, 3)), (2, 1, 2, 1, (3, 4)))
    report = validate(movement)
    assert report.errors == []
    assert [met.words for met in report.repeat_meetings] == [
        "Pairs 1 and 2 meet in rounds 1 and 2."
    ]
    assert [s.words for s in report.shared_boards] == ["In round 1, tables 1 and 2 share board 2."]
    assert not validate(replace(movement, missing=pair(4))).shared_boards
