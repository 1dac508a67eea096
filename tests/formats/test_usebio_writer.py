from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from defusedxml.ElementTree import fromstring

from scoring.bridge.engine import score_session
from scoring.bridge.facts import PairPenalty, Person
from scoring.bridge.rules import Method
from scoring.bridge.rulings import Ruling
from scoring.bridge.seats import Vulnerability
from scoring.formats import usebio
from scoring.formats.reading import read_session, read_session_file

SMALL = read_session_file(Path(__file__).parent / "samples/small.xml").facts
# Two sections with the same numbers, an arrow switch, a foul, a board not played and rulings.
MESSY = """section,board,ns,ew,score,foul
A,1,1,1,420,
A,1,2,2,40% 430 + 60% -50,
B,1,1,1,-50 / 450,
B,1,2,2,A60/NP,
A,2,2EW,1NS,110,1
A,2,2,1,A100/A0,
B,2,1,2,NP,
B,2,2,1,-100,
"""


def write(facts):
    return usebio.write(score_session(facts), "Club <1> & Co")


def first_changed(items, **changes):
    return (replace(items[0], **changes), *items[1:])


def test_a_plain_session_reads_back_the_same_and_needs_no_notes():
    written = write(SMALL)
    assert (read_session(written.data, "f").facts, written.notes) == (SMALL, ())


def test_what_another_program_sees():
    root = fromstring(write(SMALL).data)
    assert root.findtext("CLUB/CLUB_NAME") == "Club <1> & Co"
    assert root.findtext("EVENT/DATE") == "04/03/2022"
    section = root.find("EVENT/SESSION/SECTION")
    assert section.findtext("PARTICIPANTS/PAIR/PERCENTAGE") == "75.00"
    assert section.findtext("PARTICIPANTS/PAIR/PLAYER/NATIONAL_ID_NUMBER") == "7001"
    line = " ".join(child.text for child in section.find("BOARD/TRAVELLER_LINE"))
    assert line == "1 4 4S N DA 11 450 4 0"


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("preset", ["standard", "acbl", "hand"])
def test_a_messy_session_reads_back_the_same(method, preset):
    facts = read_session(MESSY.encode(), "f").facts
    fine = PairPenalty(Fraction(100, 3), Fraction(2), "late --> <again> ---")
    facts = replace(
        facts,
        rules=replace(facts.rules.with_preset(preset), method=method, rank_sections_apart=True),
        pairs=first_changed(facts.pairs, ranked=False, penalties=(fine,)),
        boards=first_changed(facts.boards, vulnerability=Vulnerability.EW),
    )
    written = write(facts)
    reading = read_session(written.data, "f")
    back = reading.facts
    assert (back.rules, back.boards, set(back.lines)) == (
        facts.rules,
        facts.boards,
        set(facts.lines),
    )
    assert back.pair_by_key == facts.pair_by_key
    assert reading.proof.differences == ()
    for word in ("weighted", "100%", "fouled", "penalties", "unranked", "vulnerability"):
        assert word in " ".join(written.notes)


def test_names_that_xml_cannot_hold():
    pairs = first_changed(SMALL.pairs, players=(Person("Ann\x00\x1b李 <b>"),))
    written = write(replace(SMALL, pairs=pairs))
    assert read_session(written.data, "f").facts.pairs[0].names == "Ann 李 <b>"
    assert "Control characters" in written.notes[0]


def test_a_score_edited_afterwards_outranks_our_comment():
    lines = (SMALL.lines[0]._replace(ruling=Ruling.parse("A6040")), *SMALL.lines[1:])
    data = write(replace(SMALL, lines=lines)).data
    assert read_session(data, "f").facts.lines == lines
    reading = read_session(data.replace(b">A6040<", b">170<"), "f")
    assert (reading.facts.lines[0].result.score, reading.facts.lines[0].ruling) == (170, None)
    assert "changed after" in reading.warnings[0]
