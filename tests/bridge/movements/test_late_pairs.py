"""The rover and the appendix, against the books' routes and the rules of any movement."""

from collections import Counter

import pytest

from scoring.bridge.movements.announcement import announcement, sit_outs
from scoring.bridge.movements.catalogue import Spec, build
from scoring.bridge.movements.late_pairs import Way, with_late_pair, without_late_pairs
from scoring.bridge.movements.table_cards import table_cards
from scoring.bridge.movements.validation import validate
from scoring.bridge.refusal import Refusal

ROUTES = {
    5: "2 4 1 3",
    6: "2 4 1 3",
    7: "2 4 6 1 3 5",
    8: "2 4 6 3 5 7",
    9: "2 4 6 9 3 5 7 8",
    10: "2 4 6 8 3 5 7 9",
    11: "2 4 6 8 10 1 3 5 7 9",
    12: "2 4 6 12 9 7 5 3 8 10",
    13: "2 4 6 8 10 12 1 3 5 7 9 11",
    14: "2 4 6 8 10 12 3 5 7 9 11 13",
    15: "2 4 6 8 10 13 15 3 5 7 9 11 12 14",
}


def tables_of(movement, label):
    return {r.round: r.table for r in movement.played if label in (r.ns.label(), r.ew.label())}


def replays(movement):
    plays = Counter((key, n) for row in movement.played for key in row[2:4] for n in row.boards)
    return [play for play, times in plays.items() if times > 1]


def most_sit_outs(movement):
    return max(Counter(key for keys in sit_outs(movement).values() for key in keys).values())


def repeats(movement):
    return [met.words for met in validate(movement).repeat_meetings]


@pytest.mark.parametrize(("tables", "route"), ROUTES.items())
def test_the_rovers_route(tables, route):
    visited = tables_of(build(Spec("rover", tables)), f"{tables + 1}NS")
    assert visited == dict(enumerate(map(int, route.split()), 2))


@pytest.mark.parametrize("tables", range(3, 31))
def test_a_rover_is_sound_at_every_size(tables):
    movement = build(Spec("rover", tables, boards_per_round=1))
    assert replays(movement) == []
    assert validate(movement).errors == []
    assert most_sit_outs(movement) == 1
    assert len(repeats(movement)) == (1 if tables % 6 == 3 else 0)
    assert without_late_pairs(movement) == build(Spec("mitchell", tables, boards_per_round=1))


def test_a_forced_repeat_is_reported_and_a_shorter_night_has_none():
    assert repeats(build(Spec("rover", 9))) == ["Pairs 10NS and 9EW meet in rounds 8 and 9."]
    assert repeats(build(Spec("rover", 9, rounds=8))) == []
    assert repeats(build(Spec("rover", 15, rounds=13))) == []


def test_a_later_rover_skips_the_rounds_that_are_gone():
    plain = build(Spec("mitchell", 7))
    movement, _ = with_late_pair(plain, Way.ROVER, first_round=4)
    assert tables_of(movement, "8NS") == {4: 6, 5: 1, 6: 3, 7: 5}
    assert movement.seatings[:21] == plain.seatings[:21]


def test_a_rover_finds_a_way_round_a_table_that_is_closed():
    movement, _ = with_late_pair(build(Spec("mitchell", 7)), Way.ROVER, closed={(3, 4)})
    route = tables_of(movement, "8NS")
    assert route[3] != 4
    assert len(route) == 6
    assert (replays(movement), repeats(movement)) == ([], [])


@pytest.mark.parametrize("spec", [Spec("relay", 8), Spec("web", 14), Spec("web", 13, 9)])
def test_a_rover_joins_other_mitchells(spec):
    plain = build(spec)
    movement, rover = with_late_pair(plain, Way.ROVER)
    assert len(tables_of(movement, rover.label())) == plain.rounds - 1
    assert replays(movement) == []
    assert most_sit_outs(movement) == 1


def test_a_second_pair_plays_those_whom_the_rover_displaces():
    movement, _ = with_late_pair(build(Spec("rover", 7, arrow_switch=1)), Way.ADDED_TABLE, 6)
    added = [
        (r.round, r.ns.label(), r.ew.label(), r.boards) for r in movement.played if r.table == 8
    ]
    assert added == [(6, "3NS", "8EW", (1, 2)), (7, "8EW", "5NS", (7, 8))]
    assert replays(movement) == []


def test_the_appendix_in_round_two_of_seven_tables():
    rows = {r.table: r for r in build(Spec("appendix", 7, None, 1)).seatings if r.round == 2}
    assert (rows[1].ns.label(), rows[1].ew.label()) == ("7NS", "1EW")
    assert (rows[2].ns.label(), rows[2].ew.label(), rows[2].boards) == ("1NS", "7EW", (3,))
    assert (rows[8].ew.label(), rows[8].boards) == ("6EW", rows[1].boards)


@pytest.mark.parametrize("tables", [5, 7, 11, 13, 17, 19, 23, 29])
def test_an_appendix_is_sound_with_its_second_pair_or_without(tables):
    movement = build(Spec("appendix", tables, None, 1, arrow_switch=1))
    assert len(movement.pairs) == 2 * tables + 1
    assert most_sit_outs(movement) == 1
    full = type(movement)(movement.name, movement.seatings, movement.winners)
    assert (replays(full), repeats(full)) == ([], [])
    assert {share.tables for share in validate(full).shared_boards} == {(1, tables + 1)}
    assert without_late_pairs(movement) == build(Spec("mitchell", tables, None, 1, 1))


@pytest.mark.parametrize(
    ("spec", "reason"),
    [
        (Spec("appendix", 9), "prime number of tables"),
        (Spec("appendix", 3), "from 5"),
        (Spec("rover", 2), "Two tables are too few"),
        (Spec("rover", 5, rounds=1), "2 rounds or more"),
        (Spec("rover", 8, rounds=8), "at most 7 rounds"),
        (Spec("rover", 31), "from 2 to 30 tables"),
        (Spec("appendix", 7, arrow_switch=7), "from 0 to 6"),
    ],
)
def test_a_size_that_does_not_fit_is_refused(spec, reason):
    with pytest.raises(Refusal, match=reason):
        build(spec)


@pytest.mark.parametrize("kind", ["rover", "appendix"])
def test_every_table_with_two_pairs_is_told_of_the_arrow_switch(kind):
    movement = build(Spec(kind, 7, arrow_switch=1))
    switched = [
        (n.round, card.table) for card in table_cards(movement) for n in card.lines if n.switched
    ]
    assert switched == [(7, table) for table in range(1, 8)]
    assert dict(announcement(movement))["Arrow switch"].startswith("We arrow switch in round 7.")


def test_the_movement_cards_send_a_displaced_pair_out_and_the_rover_on():
    first, second, third, *_ = table_cards(build(Spec("rover", 7)))[1].lines
    assert (first.ns, first.ns_next) == ("2", "Stay, and sit out")
    assert (second.ns, second.ns_next) == ("8", "Table 4 NS")
    assert third.ns == "2"


def test_the_movement_cards_of_an_appendix_move_both_lines():
    firsts = [card.lines[0] for card in table_cards(build(Spec("appendix", 5)))]
    assert [(line.ns_next, line.ew_next) for line in firsts] == [
        ("Table 2 NS", "Stay"),
        ("Table 3 NS", "Table 4 EW"),
        ("Table 4 NS", "Table 5 EW"),
        ("Table 5 NS", "Sit out, then 3 EW"),
        ("Table 1 NS", "Table 2 EW"),
        ("", "Table 3 EW"),
    ]


def test_a_rover_does_not_hide_the_skip():
    said = dict(announcement(build(Spec("rover", 8))))
    assert said["Skip"] == "After round 4, East-West skip a table: move up two."
    assert said["Rover"].startswith("From round 2, pair 9NS takes the place of one North-South")
