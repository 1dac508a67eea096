import pytest

from scoring.bridge.facts import Line
from scoring.bridge.movements.catalogue import Spec, build, with_half_table
from scoring.bridge.movements.recorded import recorded_movement
from scoring.bridge.movements.validation import validate
from scoring.bridge.table_result import TableResult


def lines_of(movement, placed):
    return [
        Line(board, row.ns, row.ew, TableResult.of_score(420), round=row.round, table=row.table)
        if placed
        else Line(board, row.ns, row.ew, TableResult.of_score(420))
        for row in movement.played
        for board in row.boards
    ]


def test_rounds_and_tables_are_kept_and_a_swapped_board_is_put_back():
    movement = build(Spec("mitchell", 5, None, 3))
    first, *rest = lines_of(movement, placed=True)
    found, inferred = recorded_movement("Ours", [first._replace(ns=first.ew, ew=first.ns), *rest])
    assert (found.seatings, found.winners, inferred) == (movement.seatings, 2, False)


def test_a_plain_mitchell_is_inferred_as_it_was_played():
    movement = build(Spec("mitchell", 7))
    found, inferred = recorded_movement("Ours", lines_of(movement, placed=False))
    assert (found.seatings, inferred) == (movement.seatings, True)


@pytest.mark.parametrize(
    "movement",
    [
        build(Spec("skip", 8)),
        build(Spec("relay", 6)),
        build(Spec("hesitation", 5)),
        build(Spec("howell", 4)),
        with_half_table(build(Spec("howell", 6))),
        with_half_table(build(Spec("mitchell", 9, None, 3, 1))),
    ],
    ids=lambda movement: movement.name,
)
def test_inferred_rounds_are_valid_and_no_more_than_were_played(movement):
    found = recorded_movement("Ours", lines_of(movement, placed=False)).movement
    assert validate(found).errors == []
    assert {row[2:] for row in found.seatings} == {row[2:] for row in movement.played}
    assert found.rounds == movement.rounds
    assert found.tables <= movement.tables


@pytest.mark.parametrize(("tables", "rounds"), [(5, 9), (6, 9), (7, 13), (9, 13)])
def test_an_inferred_howell_shares_no_boards(tables, rounds):
    lines = lines_of(build(Spec("howell", tables, rounds)), placed=False)
    found = recorded_movement("Ours", lines).movement
    report = validate(found)
    assert (found.rounds, report.errors, report.shared_boards) == (rounds, [], [])
