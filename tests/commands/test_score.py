import json
import os
import subprocess
import sys
from importlib.resources import files

import pytest

from clubscore.cli import COMMANDS, main

HOWELL = str(files("scoring") / "demo" / "tuesday-howell.csv")
PROGRAM = "import sys; from clubscore.cli import main; status = main()"


def run(*arguments, then="sys.exit(status)", stdout=subprocess.PIPE, **environment):
    return subprocess.run(
        [sys.executable, "-c", f"{PROGRAM}; {then}", *arguments],
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | environment,
        check=False,
    )


def test_prints_the_ranking(capsys):
    assert main(["score", HOWELL, "--rules", "hand"]) == 0
    rules, _, headings, winner, *_ = capsys.readouterr().out.splitlines()
    assert "hand rules" in rules
    assert headings == "Place  Pair  Boards  Points  Out of  Percent"
    assert winner.split() == ["1", "9", "20", "116.00", "160", "72.50%"]


def test_the_ranking_says_what_is_missing(tmp_path, capsys):
    path = tmp_path / "night.csv"
    path.write_text("board,ns,ew,score\n1,1,4,90\n1,2,5,90\n1,3,6,90\n2,1,4,90\n2,2,5,90")
    assert main(["score", str(path)]) == 0
    assert "1 result is missing, on board 2." in capsys.readouterr().out


def test_two_winners_at_imps(tmp_path, capsys):
    path = tmp_path / "night.csv"
    path.write_text("board,ns,ew,score\n1,1,1,420\n1,2,2,-50\n")
    assert main(["score", str(path), "--method", "cross-imps"]) == 0
    lists = capsys.readouterr().out.split("\n\n")[1:]
    assert [(text.split()[0], text.splitlines()[2].split()) for text in lists] == [
        ("North-South", ["1", "1NS", "1", "10.00"]),
        ("East-West", ["1", "2EW", "1", "10.00"]),
    ]


def test_flags_reach_the_rules(capsys):
    flags = ["--factoring", "scale", "--round-boards", "0.1", "--winners", "2"]
    assert main(["score", HOWELL, "--json", "--date", "2021-09-21", *flags]) == 0
    data = json.loads(capsys.readouterr().out)
    assert [data["rules"][key] for key in ("factoring", "round_boards", "winners")] == [
        "scale",
        "0.1",
        2,
    ]
    assert data["date"] == "2021-09-21"


def test_warnings_go_to_standard_error(tmp_path, capsys):
    path = tmp_path / "night.csv"
    path.write_text("board,ns,ew,score\n1,1,2,435\n")
    assert main(["score", str(path), "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["warnings"][0] in err


@pytest.mark.parametrize(
    ("name", "cause"), [("bad.csv", "Line 2"), ("absent.csv", "No such file"), ("", "directory")]
)
def test_bad_input_exits_1(tmp_path, capsys, name, cause):
    (tmp_path / "bad.csv").write_text("board,ns,ew,score\n1,1,2,lots\n")
    assert main(["score", str(tmp_path / name)]) == 1
    out, err = capsys.readouterr()
    assert out == ""
    assert str(tmp_path / name) in err
    assert cause in err


@pytest.mark.parametrize(
    "arguments",
    [[], [HOWELL, "--rules", "x"], [HOWELL, "--date", "soon"], [HOWELL, "--date", "0025-03-10"]],
)
def test_a_wrong_call_exits_2(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(["score", *arguments])


def test_help_and_version(capsys):
    assert main([]) == 0
    overview = capsys.readouterr().out
    assert all(f"  {word} " in overview for word in COMMANDS)
    assert main(["--version"]) == 0
    assert capsys.readouterr().out.startswith("clubscore 1.")


def test_needs_no_django_and_writes_nothing(tmp_path):
    then = "sys.exit(status or 'django' in sys.modules)"
    assert run("score", HOWELL, then=then, CLUBSCORE_DATA_DIR=str(tmp_path)).returncode == 0
    assert not list(tmp_path.iterdir())


def test_survives_a_console_that_cannot_show_a_name(tmp_path):
    path = tmp_path / "night.csv"
    path.write_bytes("board,ns,ew,score,ns names\n1,1,2,420,Łucja & Al\n".encode())
    finished = run("score", str(path), PYTHONIOENCODING="ascii")
    assert finished.returncode == 0
    assert "?ucja & Al" in finished.stdout


def test_survives_a_closed_pipe():
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    finished = run("score", HOWELL, stdout=writing_end)
    os.close(writing_end)
    assert (finished.returncode, finished.stderr) == (0, "")
