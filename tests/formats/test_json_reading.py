import json

import pytest

from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Factoring, Rules
from scoring.formats.reading import read_session

SESSION = json.dumps(
    {
        "rules": {"factoring": "ties"},
        "pairs": [{"id": "7", "list": "NS"}, {"id": "8", "list": "EW"}],
        "boards": [{"number": 2, "rows": [{"ns": "7", "ew": "8", "contract": "4S", "score": 620}]}],
    }
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_only_the_facts_are_needed(encoding):
    facts = read_session(SESSION.encode(encoding), "night").facts
    assert facts.rules == Rules(factoring=Factoring.TIES, winners=2)
    assert [str(line.result) for line in facts.lines] == ["4S, NS 620"]


def test_numbers_as_other_json_libraries_write_them():
    text = SESSION.replace("620", '"620"').replace('"ties"', '"ties", "points_per_win": 1.0')
    facts = read_session(text.encode(), "night").facts
    assert (facts.lines[0].result.score, facts.rules.points_per_win) == (620, 1)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("620", '"many"', "At boards[0].rows[0].score: This must be a whole number"),
        ("620", "null", "needs a score or a ruling"),
        ('"ew": "8"', '"ew": "9"', "Pair 9 is not among the pairs"),
        ('"id": "8"', '"id": "7"', "At pairs[1].id: This pair is listed twice"),
        ("ties", "fair", "factoring cannot be “fair”"),
        ('"pairs"', '"teams"', "not a session"),
        ("]}]}", "", "damaged or cut short"),
        pytest.param("620", "[" * 100_000, "too deep", id="deep"),
    ],
)
def test_refusals(old, new, cause):
    with pytest.raises(Refusal) as raised:
        read_session(SESSION.replace(old, new).encode(), "night")
    assert cause in str(raised.value)
