from scoring.bridge.engine import score_session
from scoring.bridge.rules import Method
from scoring.formats.own_json.writer import results_json
from scoring.formats.reading import Choices, read_session

TABLE = b"""board,ns,ew,contract,by,lead,tricks,score,ns names,date,title
2,1,2,4S,S,DA,10,,Ada Birch & Finn Reed,2021-09-21,Tuesday Pairs
2,3,4,PASS
2,5,6,4S,S,,9,A6040
2,7,8,,,,,NP
2,9,10,,,,,-100
"""


def as_json(**choices):
    facts = read_session(TABLE, "night.csv", Choices(**choices)).facts
    return results_json(score_session(facts), ["A doubt"])


def test_the_session_and_its_pairs():
    data = as_json()
    assert (data["title"], data["date"]) == ("Tuesday Pairs", "2021-09-21")
    assert (data["method"], data["rules"]["factoring"]) == ("matchpoints", "neuberg")
    assert data["warnings"] == ["A doubt"]
    assert data["pairs"][0] == {
        "id": "1",
        "players": ["Ada Birch", "Finn Reed"],
        "list": "all",
        "boards": 1,
        "points": 5.6667,
        "maximum": 6,
        "percent": 94.4444,
        "place": 1,
        "tied": True,
        "masterpoints": 0,
    }


def test_each_kind_of_row():
    (board,) = as_json()["boards"]
    assert (board["number"], board["dealer"], board["vulnerable"]) == (2, "E", "NS")
    played, passed, ruled, not_played, _ = board["rows"]
    assert played == {
        "ns": "1",
        "ew": "2",
        "contract": "4S",
        "by": "S",
        "lead": "DA",
        "tricks": 10,
        "score": 620,
        "ns_points": 5.6667,
        "ew_points": 0.3333,
    }
    assert (passed["contract"], passed["score"], passed["ns_points"]) == ("PASS", 0, 3)
    assert (ruled["score"], ruled["ruling"], ruled["table_score"]) == (None, "A6040", -100)
    assert (not_played["score"], not_played["ns_points"], not_played["ew_points"]) == (None,) * 3


def test_imps_have_no_maximum():
    first = as_json(method=Method.CROSS_IMPS)["pairs"][0]
    assert (first["id"], first["points"], first["maximum"], first["percent"]) == (
        "1",
        12,
        None,
        None,
    )
