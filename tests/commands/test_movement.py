import json
import subprocess
import sys

from clubscore.cli import main


def test_json(capsys):
    assert main(["movement", "howell", "--tables", "4", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["winners"], printed["balance"]) == (1, {"sd": 0})
    assert len(printed["seatings"]) == 28
    assert printed["seatings"][0] == {
        "round": 1,
        "table": 1,
        "ns": "8",
        "ew": "1",
        "boards": [1, 2],
    }


def test_the_table_and_its_balance(capsys):
    assert main(["movement", "mitchell", "--tables", "7", "--arrow-switch", "best"]) == 0
    printed = capsys.readouterr().out
    assert "sd 1.0491" in printed
    assert printed.splitlines()[-1].split() == ["7", "7", "1EW", "7NS", "11–12"]


def test_an_impossible_movement_is_bad_input(capsys):
    assert main(["movement", "relay", "--tables", "7"]) == 1
    assert "even number of tables" in capsys.readouterr().err


def test_it_needs_no_django():
    program = (
        "import sys; from clubscore.cli import main; "
        "sys.exit(main(['movement', 'web', '--tables', '14']) or 'django' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)


def test_an_odd_web_says_how_many_copies(capsys):
    assert main(["movement", "web", "--tables", "15"]) == 0
    assert "three copies" in capsys.readouterr().out


def test_an_even_hesitation_says_where_the_boards_rest(capsys):
    assert main(["movement", "hesitation", "--tables", "8"]) == 0
    assert "Two sets of boards rest between tables 4 and 5." in capsys.readouterr().out


def test_an_appendix_lists_only_the_tables_that_play(capsys):
    assert main(["movement", "appendix", "--tables", "7", "--json"]) == 0
    seatings = json.loads(capsys.readouterr().out)["seatings"]
    assert len(seatings) == 49
    assert len({row[side] for row in seatings for side in ("ns", "ew")}) == 15


def test_a_rover_that_meets_a_pair_twice_says_so(capsys):
    assert main(["movement", "rover", "--tables", "9"]) == 0
    assert "Pairs 10NS and 9EW meet in rounds 8 and 9." in capsys.readouterr().out
