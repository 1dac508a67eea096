import json
import subprocess
import sys

import pytest

from clubscore.cli import main

TEAMS, PAIRS = ("--event", "swiss-teams"), ("--event", "swiss-pairs")


@pytest.fixture
def teams(tmp_path):
    """A match is one board here: its winner, its loser, and the points between them."""

    def write(*rounds):
        lines = [
            f"{number},1,{ns},{ew},{score}"
            for number, matches in enumerate(rounds, 1)
            for winner, loser, gap in matches
            for ns, ew, score in [(winner, loser, gap + 110), (loser, winner, 110)]
        ]
        path = tmp_path / "swiss.csv"
        path.write_text("\n".join(["round,board,ns,ew,score", *lines]))
        return str(path)

    return write


FIRST = [(2, 1, 310), (3, 4, 30)]  # by 7 IMPs and by 1


def drawn(capsys, *arguments):
    assert main(["draw", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("event", ["swiss-teams", "teams"])
def test_the_json_has_the_leaders_match_first(teams, capsys, event):
    assert drawn(capsys, teams(FIRST), "--event", event) == {
        "round": 2,
        "matches": [["2", "3"], ["4", "1"]],
        "bye": None,
    }


def test_the_text_gives_each_total_and_the_bye(teams, capsys):
    path = teams(FIRST, [(2, 5, 30), (3, 1, 30)])
    assert main(["draw", path, *TEAMS, "--match-boards", "8"]) == 0
    assert capsys.readouterr().out.splitlines()[2:] == [
        "Round 3, drawn on the totals after round 2",
        "2 (23.21)  v  4 (21.56)",
        "5 (21.56)  v  3 (20.88)",
        "Bye: 1 (16.79)",
    ]


def test_a_triangle_a_round_behind(teams, capsys):
    path = teams([*FIRST, (5, 6, 0)], [(2, 7, 0), (3, 5, 0), (6, 4, 0)])
    options = "--match-boards", "8", "--lagged", "--triangle", "short"
    assert drawn(capsys, path, *TEAMS, *options) == {
        "round": 3,
        "matches": [["2", "3"], ["7", "6"]],
        "bye": None,
        "triangle": ["5", "4", "1"],
    }


@pytest.fixture
def pairs(tmp_path):
    path = tmp_path / "pairs.csv"
    path.write_text("round,board,ns,ew,score\n1,1,1,2,110\n1,1,3,4,140\n1,1,5,6,170")
    return str(path)


def test_swiss_pairs(pairs, capsys):
    assert drawn(capsys, pairs, *PAIRS)["matches"] == [["2", "5"], ["3", "1"], ["4", "6"]]


@pytest.mark.parametrize(
    ("options", "cause"),
    [((), "only a Swiss has a draw"), ((*PAIRS, "--triangle", "long"), "Only teams")],
)
def test_what_cannot_be_drawn(pairs, capsys, options, cause):
    assert main(["draw", pairs, *options]) == 1
    assert cause in capsys.readouterr().err


def test_when_everyone_has_met(teams, capsys):
    path = teams(FIRST, [(1, 3, 0), (2, 4, 0)], [(1, 4, 0), (2, 3, 0)])
    assert main(["draw", path, *TEAMS]) == 1
    assert "swiss.csv: Round 4: Every possible draw has a rematch" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["score", "draw"])
def test_a_rematch_in_the_file_stands_with_a_warning(teams, capsys, command):
    assert main([command, teams(FIRST, FIRST), *TEAMS]) == 0
    assert "Round 2, 2 v 1: This is a rematch of round 1." in capsys.readouterr().err


def test_a_plain_draw_loads_neither_django_nor_the_matching_library(teams):
    program = (
        "import sys; from clubscore.cli import main; "
        "sys.exit(main() or sorted({'django', 'networkx'} & sys.modules.keys()) or 0)"
    )
    command = [sys.executable, "-c", program, "draw", teams(FIRST), *TEAMS]
    assert subprocess.run(command, capture_output=True, text=True, check=False).stderr == ""
