from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from scoring.bridge.contracts import Contract
from scoring.bridge.engine import score_session
from scoring.bridge.facts import BoardFacts, PairFacts, PairPenalty, Person, SessionFacts
from scoring.bridge.rules import PRESETS, Factoring, Method
from scoring.bridge.seats import Seat, Side, Vulnerability
from scoring.bridge.table_result import PENDING, Status, TableResult
from scoring.formats import pbn
from scoring.formats.choices import Choices
from tests.bridge.sessions import ew, ns, session, traveller

SAMPLES = Path(__file__).parent / "samples"
SMALL = pbn.read((SAMPLES / "small.pbn").read_bytes(), Choices()).facts
DEALS = pbn.read((SAMPLES / "deals.pbn").read_bytes(), Choices()).facts.deals


def written(facts):
    return pbn.write(score_session(facts), "Example Bridge Club")


def read_back(facts, **choices):
    contents = pbn.read(written(facts).data, Choices(**choices))
    assert contents.states_its_rules
    assert not contents.warnings
    return contents.facts


def messy_night():
    rulings = ["A6040", "40% 430 + 60% -50", "-50 / 0", "A60 / NP", "100% 420", "A100 / 50"]
    first = traveller([430, 0, None, 50, 50, -110], groups=[0, 0, 0, 1, 1, 2])
    first[0] = first[0]._replace(ns=ew(1), ew=ns(1), round=3, table=1)
    first[3] = first[3]._replace(result=PENDING)
    first[4] = first[4]._replace(result=TableResult(Status.PLAYED, 50, Contract.parse("2S")))
    second = traveller(rulings, board=2)
    played = TableResult.of_contract(Contract.parse("4Sx"), Seat.EAST, 9, Vulnerability.BOTH, "HA")
    second[0] = second[0]._replace(result=played, ruling_reason='Said "4♠"; 100% {sure}\n')
    second[1] = second[1]._replace(result=PENDING)
    other = [
        line._replace(ns=line.ns._replace(section="B"), ew=line.ew._replace(section="B"))
        for line in traveller([420, 450], board=2)
    ]
    facts = session(first, second, other, winners=2, rank_sections_apart=True)
    pairs = sorted((*facts.pairs, PairFacts(ns(9))), key=lambda pair: pair.key.order)
    penalties = (PairPenalty(Fraction(100, 3), Fraction(5, 2), "Late"), PairPenalty())
    pairs[0] = replace(pairs[0], penalties=penalties, players=(Person("Ada Birch", "007"),))
    pairs[1] = replace(pairs[1], ranked=False, direction=Side.EW)
    changed = BoardFacts(2, Seat.WEST, Vulnerability.BOTH)
    boards = (BoardFacts.standard(1), changed, BoardFacts.standard(3))
    return replace(facts, pairs=tuple(pairs), boards=boards, deals=DEALS)


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("preset", PRESETS)
def test_a_messy_night_reads_back_whole(preset, method):
    facts = messy_night()
    facts = replace(facts, rules=replace(facts.rules.with_preset(preset), method=method))
    assert read_back(facts) == facts


def test_a_session_with_nothing_in_it_yet_reads_back():
    facts = SessionFacts((PairFacts(ns(1)._replace(section="B")),), (), (), title="New")
    assert read_back(facts) == facts


def test_a_chosen_rule_overrides_only_itself():
    facts = replace(SMALL, rules=PRESETS["acbl"])
    rules = read_back(facts, factoring=Factoring.NONE).rules
    assert rules == replace(PRESETS["acbl"], factoring=Factoring.NONE)


@given(
    st.text(st.characters(exclude_categories=["Cs"], min_codepoint=1), min_size=1), st.booleans()
)
@example('A "B" \\ C\nD; E', True)
@example("王 & Łucja - 100%41", False)
@example("Ã©", True)
@example("#", True)
@example("?", False)
@example("-", False)
def test_any_text_survives(text, partnered):
    players = (Person(text, text), *[Person("Finn Reed")] * partnered)
    pairs = (replace(SMALL.pairs[0], players=players), *SMALL.pairs[1:])
    facts = replace(SMALL, pairs=pairs, title=text)
    assert read_back(facts) == facts


def test_notes_say_what_other_programs_will_miss():
    assert written(SMALL).notes == ()
    standard, alphabet = written(messy_night()).notes
    assert all(word in standard for word in ("weighted", "fouled", "penalties", "unranked"))
    assert "UTF-8" in alphabet
    spare = replace(SMALL, deals=(replace(DEALS[0], board=30),))
    assert written(spare).notes == ("Deals are left out for boards not in the session: 30.",)


def test_the_file_is_in_export_format():
    lines = written(SMALL).data.decode("latin-1").split("\r\n")
    assert lines[:2] == ["% PBN 2.1", "% EXPORT"]
    assert " ".join(line[1:].split()[0] for line in lines[3:18]) == (
        "Event Site Date Board West North East South Dealer Vulnerable Deal Scoring "
        "Declarer Contract Result"
    )
    assert any('"Renée Cedar;Otto Vetch"' in line and "87.50" in line for line in lines)


def test_lines_stay_within_the_length_that_pbn_allows():
    facts = messy_night()
    lines = tuple(line._replace(round=1, table=1, foul_group=1) for line in facts.lines)
    facts = replace(facts, lines=lines)
    assert max(map(len, written(facts).data.splitlines(keepends=True))) <= 255
    assert read_back(facts) == facts


def test_another_program_reads_it():
    parser = pytest.importorskip("endplay.parsers.pbn")
    boards = parser.loads(written(messy_night()).data.decode().replace("\r\n", "\n"))
    assert [board.board_num for board in boards] == [1, 2, 3]
    assert [board.deal.to_pbn() for board in boards[:2]] == [str(deal) for deal in DEALS]
    assert boards[1].vul.name == "both"
    table = boards[0].info["ScoreTable"]
    first = dict(zip((head["name"] for head in table["headers"]), table["rows"][0], strict=True))
    assert (first["PairId_NS"], first["Score_NS"]) == ("A1EW", "430")
