import re
from dataclasses import replace

import pytest

from scoring.bridge.movements.announcement import announcement, sit_outs
from scoring.bridge.movements.board_plan import board_plan
from scoring.bridge.movements.catalogue import KINDS, Spec, build, possible_rounds, with_half_table
from scoring.bridge.movements.movement import Movement, Seating, pair
from scoring.bridge.seats import Side


def said(movement):
    return dict(announcement(movement))


def laid_out(copy):
    return [(place.table, place.boards) for place in copy.places]


def with_rows(movement, change):
    return replace(movement, seatings=tuple(map(change, movement.seatings)))


def test_a_plain_mitchell_has_nothing_else_to_say():
    assert said(build(Spec("mitchell", 7, 7, 3))) == {
        "Rounds": "We play 7 rounds of 3 boards: 21 in all.",
        "Moving": "North-South stay where you are. "
        "After each round, East-West move up one table, and from table 7 to table 1.",
    }


@pytest.mark.parametrize(
    ("spec", "topic", "words"),
    [
        (Spec("skip", 8), "Skip", "After round 4, East-West skip a table"),
        (Spec("skip", 4), "Skip", "After round 2, East-West skip a table"),
        (Spec("skip", 12, arrow_switch=2), "Skip", "After round 6, East-West skip a table"),
        (Spec("web", 18, 12), "Skip", "After round 6, East-West skip a table"),
        (Spec("relay", 8), "Sharing", "Tables 1 and 8 share boards."),
        (Spec("hesitation", 6), "Sharing", "Tables 1 and 6 share boards."),
        (Spec("howell", 3), "Sharing", "Tables 1, 2 and 3 share boards."),
        (Spec("web", 28, 13), "Sharing", "Tables 1 and 14 share boards. Tables 15 and 28 share"),
        (Spec("mitchell", 13, arrow_switch=2), "Arrow switch", "in rounds 12 and 13."),
        (Spec("hesitation", 7, arrow_switch=1), "Arrow switch", "in round 8, except at table 7."),
        (Spec("hesitation", 7, arrow_switch=1), "Moving", "At table 7 you play East-West, stay"),
        (Spec("howell", 4), "Moving", "Pair 8 stays at table 1."),
        (Spec("howell", 4), "Moving", "pair 1 follows pair 7."),
    ],
)
def test_what_is_announced(spec, topic, words):
    assert words in said(build(spec))[topic]


def test_a_missing_north_south_makes_a_sit_out_table():
    movement = with_half_table(build(Spec("mitchell", 5)), Side.NS, 5)
    assert "Table 5 has no North-South pair." in said(movement)["Sit-out"]
    assert [keys[0].label() for keys in sit_outs(movement).values()] == [
        f"{number}EW" for number in (5, 4, 3, 2, 1)
    ]


def test_a_missing_east_west_moves_the_sit_out_round_the_room():
    movement = with_half_table(build(Spec("mitchell", 5)), Side.EW, 2)
    assert "starting with North-South at table 2." in said(movement)["Sit-out"]


def test_a_sit_out_table_shares_nothing():
    movement = with_half_table(build(Spec("relay", 6)), Side.NS, 6)
    assert "Sharing" not in said(movement)
    assert laid_out(board_plan(movement)[0])[-1] == (6, "")


def test_a_clubs_mitchell_that_runs_the_other_way():
    movement = with_rows(build(Spec("mitchell", 5)), lambda row: row._replace(table=6 - row.table))
    assert "East-West move down one table." in said(movement)["Moving"]
    assert "boards move up one table. Table 5’s go to table 1." in board_plan(movement)[0].moving


def test_a_movement_with_no_pattern_is_left_to_the_cards():
    rows = [(1, 1, 1, 2, 1), (1, 2, 3, 4, 2), (2, 1, 1, 3, 3), (2, 2, 4, 2, 3), (3, 1, 4, 1, 4)]
    seatings = tuple(Seating(r, t, pair(ns), pair(ew), (b,)) for r, t, ns, ew, b in rows)
    movement = Movement("Ours", seatings, winners=1)
    assert "as the movement card says" in said(movement)["Moving"]
    assert "Tables 1 and 2 share boards in round 2." in said(movement)["Sharing"]
    assert laid_out(board_plan(movement)[0]) == [(1, "1"), (2, "2"), (None, "3–4")]


def test_a_relay_has_its_stand_halfway():
    (copy,) = board_plan(build(Spec("relay", 4, 4, 3)))
    assert laid_out(copy) == [(1, "1–3"), (2, "4–6"), (None, "7–9"), (3, "10–12"), (4, "1–3")]


def test_each_copy_of_an_odd_web_has_its_own_tables():
    assert [laid_out(copy) for copy in board_plan(build(Spec("web", 5, 3, 2)))] == [
        [(1, "1–2"), (2, "3–4"), (3, "5–6")],
        [(4, "1–2"), (None, "3–4, 5–6")],
        [(5, "5–6"), (None, "3–4, 1–2")],
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_boards_moved_as_the_plan_says_reach_the_right_tables(kind):
    sizes = [(t, r) for t in range(4, 22) for r in possible_rounds(kind, t)[-3:] if r > 3]
    sizes += [(t, 13) for t in range(14, 31) if 13 in possible_rounds(kind, t)]
    for tables, rounds in sizes:
        movement = build(Spec(kind, tables, rounds, 1))
        due = {row[:2]: row.boards for row in movement.seatings}
        copies = board_plan(movement)
        assert len(copies) == movement.copies, (tables, rounds)
        for copy in copies:
            assert "down one table" in copy.moving or "from the stand" in copy.moving
            # Tables that share have one set between them. Passing down is then a rotation.
            ring = list(dict.fromkeys(boards for place in copy.places for boards in place.sets))
            assert sorted(ring) == [(board,) for board in movement.boards], (tables, rounds)
            for place in (place for place in copy.places if place.table):
                start = ring.index(place.sets[0])
                arriving = [ring[(start + step) % len(ring)] for step in range(rounds)]
                assert arriving == [due[r + 1, place.table] for r in range(rounds)]


@pytest.mark.parametrize("kind", ["mitchell", "skip", "web"])
def test_the_table_that_is_told_to_take_boards_plays_them_next(kind):
    sizes = [(t, r) for t in (6, 7, 26, 29, 30) for r in (5, 6, 12, 13)]
    checked = 0
    for tables, rounds in (size for size in sizes if size[1] in possible_rounds(kind, size[0])):
        movement = build(Spec(kind, tables, rounds, 1))
        due = {row[:2]: row.boards for row in movement.seatings}
        for copy in board_plan(movement):
            told = re.search(r"Table (\d+)’s go to table (\d+)", copy.moving)
            if told and all(place.table for place in copy.places):
                assert due[1, int(told[1])] == due[2, int(told[2])], (tables, rounds)
                checked += 1
    assert checked
