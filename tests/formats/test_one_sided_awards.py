"""A pair that stands in on a line, and is not scored there, counts only once on the board."""

import pytest

from scoring.bridge.engine import score_session
from scoring.bridge.facts import BoardFacts, Line, PairFacts, PairKey, PairLine, SessionFacts
from scoring.bridge.rulings import UNSCORED, Artificial, Ruling
from scoring.bridge.table_result import NOT_PLAYED, TableResult
from scoring.formats.reading import read_session
from scoring.formats.writing import EXPORTS


@pytest.mark.parametrize("kind", EXPORTS)
def test_an_award_to_a_pair_deprived_of_its_opponents_reads_back(kind):
    one, two, three, four, five = keys = [PairKey("A", PairLine.ALL, n) for n in range(1, 6)]
    lines = (
        Line(1, one, two, TableResult.of_score(420)),
        Line(1, three, four, TableResult.of_score(450)),
        Line(1, five, one, NOT_PLAYED, Ruling(Artificial(60), UNSCORED)),
    )
    facts = SessionFacts(tuple(map(PairFacts, keys)), (BoardFacts.standard(1),), lines)
    written = EXPORTS[kind].write(score_session(facts), "Riverside")
    back = read_session(written.data, kind).facts
    assert [line.ruling for line in back.lines] == [line.ruling for line in lines]
