import json
import subprocess
import sys

import pytest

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


def test_teams_go_by_their_numbers_in_json(capsys):
    assert main(["movement", "whist", "--tables", "5", "--boards-per-round", "6", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["winners"], printed["balance"]) == (1, {"sd": 0})
    first = {"round": 1, "table": 1, "ns": "1", "ew": "3", "boards": [7, 8, 9, 10, 11, 12]}
    assert printed["seatings"][0] == first


def test_a_bye_is_in_the_text_and_not_in_the_json(capsys):
    assert main(["movement", "round-robin", "--tables", "5"]) == 0
    assert capsys.readouterr().out.count("bye") == 5
    assert main(["movement", "round-robin", "--tables", "5", "--json"]) == 0
    assert len(json.loads(capsys.readouterr().out)["seatings"]) == 20


def test_an_individual_names_four_players_in_json(capsys):
    assert main(["movement", "individual", "--players", "8", "--guides", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    place = {"round": 1, "table": 1, "boards": [1, 2]}
    assert printed["seatings"][0] == place | {"north": "8", "south": "1", "east": "5", "west": "7"}
    assert printed["guides"]["7"][0] == place | {"seat": "W", "partner": "5"}


def test_an_individual_says_who_sits_out_and_guides_each_player(capsys):
    assert main(["movement", "individual", "--players", "13", "--guides"]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "Every player sits out 1 round." in lines
    assert lines[lines.index("1 3 3 4 5 12 9–10") + 1] == "Sitting out: player 1"
    assert lines[lines.index("Player 2") + 2 :][:2] == ["1 1 North 6 1–2", "2 sits out"]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("individual --tables 3", "Give --players"),
        ("individual --players 12 --arrow-switch 1", "no arrow switch"),
        ("whist --players 20", "Give a whist its --tables"),
        ("mitchell --tables 7 --guides", "--guides is for an individual"),
    ],
)
def test_a_flag_of_another_kind_is_refused(call, words, capsys):
    assert main(["movement", *call.split()]) == 1
    assert words in capsys.readouterr().err
