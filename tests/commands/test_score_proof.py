import json
import re
from pathlib import Path

from clubscore.cli import main

SMALL = Path(__file__).parents[1] / "formats/samples/small.xml"


def test_the_proof_follows_the_ranking(capsys):
    assert main(["score", str(SMALL)]) == 0
    assert capsys.readouterr().out.endswith("All 6 percentages match, under the standard rules.\n")


def test_json_keeps_our_figure_and_lists_the_difference(tmp_path, capsys):
    path = tmp_path / "night.xml"
    path.write_bytes(SMALL.read_bytes().replace(b"75.00", b"80.00", 1))
    assert main(["score", str(path), "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert (figures["pairs"][0]["percent"], figures["proof"]["matches"]) == (75, False)
    assert figures["proof"]["differences"] == [
        "Pair 1 (Ada Birch & Finn Reed): the file has 80.00%, and we have 75.00%."
    ]


def test_a_hand_record_cannot_be_scored(tmp_path, capsys):
    path = tmp_path / "deals.xml"
    path.write_bytes(re.sub(rb"(?s)<EVENT .*</EVENT>", b"", SMALL.read_bytes()))
    assert main(["score", str(path)]) == 1
    assert "deals.xml: This is a hand record" in capsys.readouterr().err
