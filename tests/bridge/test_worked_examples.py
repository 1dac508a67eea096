from importlib.resources import files

from scoring.bridge.engine import score_session
from scoring.formats.reading import Choices, read_session


def score(name, preset):
    data = (files("scoring") / "demo" / name).read_bytes()
    reading = read_session(data, name, Choices(preset=preset))
    assert reading.warnings == ()
    return score_session(reading.facts)


def test_seven_tables():
    lines = score("seven-tables-one-board.csv", "standard").by_board[1]
    assert [line.ns_points for line in lines] == [6, 6, 2, 12, 6, 10, 0]
    assert sum(line.ns_points + line.ew_points for line in lines) == 84


def test_the_howell_under_hand_rules():
    results = score("tuesday-howell.csv", "hand")
    assert sorted(row.pair.number for row in results.standings) == [*range(1, 10), 11, 12]
    assert len(results.by_board) == 22
    assert {row.boards for row in results.standings} == {20}
    assert [
        (row.pair.number, row.points, row.maximum, row.percent) for row in results.standings[:2]
    ] == [
        (9, 116, 160, 72.5),
        (7, 104, 160, 65),
    ]


def test_the_howell_under_standard_rules():
    results = score("tuesday-howell.csv", "standard")
    assert [row.percent for row in results.standings if row.pair.number == 7] == [66.25]
