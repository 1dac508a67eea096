"""What a Bridgemate file says of its sections, and of who sat where as play began."""

import pytest

from scoring.bridge.engine import score_session
from scoring.formats.reading import read_session
from tests.formats.test_bws import MOVEMENT, ONE_SUIT_EACH, entry, night, read
from tests.formats.test_parts import OTHER_CARDS


def three_sections(**tables):
    """On board 1, A has 420, B 450 and C 480."""
    movements = [row | {"Section": section} for section in (1, 2, 3) for row in MOVEMENT]
    entries = [entry(Section=n, result=result) for n, result in enumerate(["=", "+1", "+2"], 1)]
    return read(*entries, RoundData=movements, **tables)


def groups(*numbers):
    return [{"Section": n, "Table": 1, "Group": group} for n, group in enumerate(numbers, 1)]


def typed(table, seats, name):
    return [{"Section": 1, "Table": table, "Direction": seat, "Name": name} for seat in seats]


def names(reading):
    return {pair.key.label(): pair.players[0].name for pair in reading.facts.pairs if pair.players}


@pytest.mark.parametrize(
    ("tables", "points", "first_list"),
    [
        ({}, [0, 0, 0], "A NS"),
        ({"Tables": groups(0, 0, 0), "Settings": [{"GroupSections": False}]}, [0, 0, 0], "A NS"),
        ({"Tables": groups(0, 0, 0), "Settings": [{"GroupSections": True}]}, [0, 2, 4], "NS"),
        ({"Tables": groups(5, 5, 5)}, [0, 2, 4], "NS"),
        ({"Tables": groups(1, 1, 2), "Settings": [{"GroupSections": True}]}, [0, 2, 0], "A+B NS"),
        ({"Tables": groups(1, 0, 1)}, [0, 0, 2], "A+C NS"),
    ],
)
def test_sections_are_one_field_only_where_the_file_groups_them(tables, points, first_list):
    results = score_session(three_sections(**tables).facts)
    assert [scored.ns_points for scored in results.by_board[1]] == points
    assert next(iter(results.lists)) == first_list


def test_a_mitchell_keeps_two_winners_beside_a_section_with_one():
    sections = [{"ID": 1, "Winners": 2}, {"ID": 2, "Winners": 1}, {"ID": 3, "Winners": 2}]
    facts = three_sections(Section=sections, Tables=groups(1, 2, 1)).facts
    assert list(score_session(facts).lists) == ["A+C NS", "A+C EW", "B all"]


def test_one_board_that_a_section_was_dealt_differently_is_fouled():
    hands = [
        {"Section": section, "Board": board}
        | (OTHER_CARDS if (section, board) == (3, 1) else ONE_SUIT_EACH)
        for section in (1, 2, 3)
        for board in (1, 2, 3)
    ]
    reading = three_sections(HandRecord=hands, Tables=groups(1, 1, 1))
    assert [line.foul_group for line in reading.facts.counted_by_board[1]] == [0, 0, 1]
    assert [deal.board for deal in reading.facts.deals] == [2, 3]
    assert "different cards on board 1" in reading.warnings[0]


@pytest.mark.parametrize(("step", "starters"), [(1, "312"), (-1, "231"), (0, "123")])
def test_east_west_type_their_numbers_at_home_and_then_move(step, starters):
    numbers = [row for table in (1, 2, 3) for row in typed(table, "NE", f"Home {table}")]
    reading = read(entry(), PlayerNumbers=numbers, Section=[{"ID": 1, "EWMoveBeforePlay": step}])
    found = names(reading)
    assert "".join(found[f"{table}EW"][-1] for table in (1, 2, 3)) == starters
    assert found["1NS"] == "Home 1"


@pytest.mark.parametrize(("missing", "label"), [(3, "3NS"), (-3, "3EW")])
def test_the_sign_says_which_pair_is_missing_from_the_first_round(missing, label):
    reading = read(entry(), Section=[{"ID": 1, "MissingPair": missing}])
    assert reading.movements["A"].missing.label() == label
    assert label not in [pair.key.label() for pair in reading.facts.pairs]
    assert len(reading.facts.pairs) == 5


def test_a_sit_out_marked_as_not_played_makes_no_pair():
    sit_out = entry(3, "", "", Remarks="Not played")
    assert len(read(entry(), sit_out, Section=[{"ID": 1, "MissingPair": -3}]).facts.pairs) == 5


@pytest.mark.parametrize("side", ["NS", "EW"])
def test_a_rover_keeps_the_names_that_it_typed_at_an_extra_table(side):
    waiting = {"Section": 1, "Table": 4, "Round": 1, "NSPair": 4, "EWPair": 0}
    rounds = [
        row | {f"{side}Pair": 4} if (row["Round"], row["Table"]) == (2, 2) else row
        for row in MOVEMENT
    ]
    data = night(
        entry(),
        RoundData=[*rounds, waiting | {"LowBoard": 0, "HighBoard": 0}],
        PlayerNumbers=typed(4, "NS", "Rover") + typed(3, "EW", "Home 3"),
        Section=[{"ID": 1, "Tables": 4, "EWMoveBeforePlay": 1}],
    )
    assert names(read_session(data, "night.bws")) == {f"4{side}": "Rover", "1EW": "Home 3"}
