"""Teams and individuals through the commands: scored, read back, and never stored as pairs."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

from clubscore.cli import main
from scoring.bridge.engine import score_session
from scoring.bridge.facts import Entrant, PairPenalty, Person, entrant_key
from scoring.formats.own_json.writer import write_json
from scoring.formats.reading import read_session
from tests.bridge.events.made_events import both_tables, fixture, individual, teams
from tests.commands.test_score import HOWELL

TYPED = "0,1,2,4,6,8,10,13,16,20"
PLAYERS = tuple(
    Person(f"{name} Birch", str(n)) for n, name in enumerate(["Al", "Bo", "Cy", "Di", "Ed"], 1)
)
FINE = PairPenalty(reason="Late", victory_points=Fraction(1))
ACES = Entrant(entrant_key(1), PLAYERS, "Aces", penalties=(FINE,), carry_over=Fraction(5, 2))
MATCH = teams(both_tables(1, 3, [0, 360, -250], round=1), entrants=[replace(ACES, penalties=())])
SWISS = teams(
    [(1, (1, 2, 5), 2, "50% 620 + 50% -100", 1), (1, 2, (1, 3, 4), 170, 1), (2, 1, 3, 90, 2)],
    [
        fixture(1, 1, 2, carry_over=Fraction(-3)),
        fixture(1, 3),
        fixture(3, 2, 3, imps=(9, 4), boards=8),
        fixture(4, 1, 2, points=(15, 5)),
        fixture(5, 1, 3, boards=8, at_fault=[]),
        fixture(6, 2, 3),
    ],
    [ACES],
    event="swiss-teams",
    vp="discrete",
)
INDIVIDUAL = individual(
    [(1, (1, 2), (3, 4), 80), (1, (5, 6), (7, 8), 100), (2, (2, 1), (8, 4), "A6040")],
    [Entrant(entrant_key(5), PLAYERS[:1])],
)


def as_json(facts):
    return write_json(score_session(facts), "").data


@pytest.fixture
def file_of(tmp_path):
    def written(facts):
        path = tmp_path / "event.json"
        path.write_bytes(as_json(facts))
        return str(path)

    return written


def scored(capsys, *arguments):
    assert main(["score", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_json_of_a_teams_event(file_of, capsys):
    result = scored(capsys, file_of(MATCH), "--vp", TYPED)
    assert result.items() >= {"event": "teams", "method": "imps"}.items()
    assert result["entrants"][0].items() >= {"id": "1", "name": "Aces", "points": 14.5}.items()
    match = {"round": 1, "sides": ["1", "3"], "imps": [8, 6], "points": [12, 8]}
    assert result["matches"][0].items() >= match.items()


def test_the_method_flag_chooses_point_a_board(file_of, capsys):
    result = scored(capsys, file_of(MATCH), "--method", "point-a-board")
    assert result["matches"][0]["points"] == [3, 3]


def test_a_pairs_session_s_entrants_are_its_pairs(capsys):
    result = scored(capsys, HOWELL)
    assert result["event"] == "pairs"
    assert result["entrants"] == result["pairs"]


def test_the_text_has_the_ranking_and_the_matches(file_of, capsys):
    assert main(["score", file_of(MATCH), "--vp", TYPED]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "Place Team Name Players Boards VPs" in lines
    assert "1 1 v 3 8 to 6 12 to 8" in lines


def test_an_incomplete_match_is_warned_of(file_of, capsys):
    assert main(["score", file_of(SWISS)]) == 0
    assert "Round 2, 1 v 3: It is incomplete" in capsys.readouterr().err


@pytest.mark.parametrize("facts", [MATCH, SWISS, INDIVIDUAL])
def test_our_json_reads_back(facts):
    again = read_session(as_json(facts), "event.json").facts
    assert again.entrants == facts.entrants
    assert again.fixtures == facts.fixtures
    assert score_session(again).standings == score_session(facts).standings


@pytest.mark.parametrize(
    ("facts", "flags", "cause"),
    [
        (MATCH, ["--method", "matchpoints"], "Teams are not scored as matchpoints"),
        (MATCH, ["--event", "pairs"], "not of a pairs session"),
        (MATCH, ["--event", "individual"], "which players sat at each table"),
        (INDIVIDUAL, ["--method", "imps"], "Only teams are scored as imps"),
    ],
)
def test_flags_that_do_not_fit_the_file(facts, flags, cause, file_of, capsys):
    assert main(["score", file_of(facts), *flags]) == 1
    assert cause in capsys.readouterr().err
