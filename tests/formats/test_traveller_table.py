import datetime
import re

import pytest

from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import PRESETS, Factoring, Method
from scoring.bridge.rulings import Ruling
from scoring.bridge.table_result import NOT_PLAYED, PASSED_OUT, PENDING
from scoring.formats.numbering import Numbering
from scoring.formats.reading import MAX_FILE_BYTES, Choices, read_session

SCORES = "board,ns,ew,score\n"
PAPER = "board,ns,ew,ns score,ew score\n"
CONTRACTS = "board,ns,ew,contract,by,tricks,score\n"


def read(text, **choices):
    return read_session(text.encode(), "night.csv", Choices(**choices))


def only_line(text):
    reading = read(text)
    assert reading.warnings == ()
    (line,) = reading.facts.lines
    return line


def labels(facts):
    return [facts.label(pair.key) for pair in facts.pairs]


@pytest.mark.parametrize(
    ("cell", "score"),
    [
        ("+430", 430),
        ("430.0", 430),
        ("430,00", 430),
        ("4.30E+02", 430),
        ("1,440", 1440),
        ("1.100", 1100),
        ("-1 440", -1440),
        ("1,440.00", 1440),
        ("−50", -50),
        ("(50)", -50),
        ("50-", -50),
        ("'-50", -50),
    ],
)
def test_numbers_as_spreadsheets_write_them(cell, score):
    assert only_line(f'{SCORES}1.0,1,2,"{cell}"').result.score == score


@pytest.mark.parametrize(
    ("cells", "score"),
    [("430,", 430), (",50", -50), ("430,0", 430), ("0,50", -50), ("430,-430", 430), ("-,50", -50)],
)
def test_two_score_columns(cells, score):
    assert only_line(f"{PAPER}1,1,2,{cells}").result.score == score


@pytest.mark.parametrize(
    ("table", "ruling"),
    [
        (f"{SCORES}1,1,2,A6040", "A6040"),
        (f"{SCORES}1,1,2,a+/a-", "A6040"),
        (f"{SCORES}1,1,2,Ave", "A5050"),
        (f"{SCORES}1,1,2,40% 430 + 60% -50", "40% 430 + 60% -50"),
        (f"{SCORES}1,1,2,-50 / 450", "-50 / 450"),
        (f"{PAPER}1,1,2,A+,A-", "A6040"),
        (f"{PAPER}1,1,2,40%,60%", "A4060"),
        (f"{PAPER}1,1,2,A+,50", "A+ / -50"),
        (f"{PAPER}1,1,2,A6040,A6040", "A6040"),
        (f"{PAPER}1,1,2,,AVE", "A5050"),
        (f"{CONTRACTS}1,1,2,AVE,,,0", "A5050"),
    ],
)
def test_rulings(table, ruling):
    line = only_line(table)
    assert (line.result, line.ruling) == (NOT_PLAYED, Ruling.parse(ruling))


def test_a_ruling_keeps_the_table_result():
    line = only_line(f"{CONTRACTS}1,1,2,4S,E,11,A6040")
    assert (line.result.score, line.ruling) == (-450, Ruling.artificial(60, 40))


@pytest.mark.parametrize(
    ("cells", "result"),
    [
        (",,,PASS", PASSED_OUT),
        (",,,0", PASSED_OUT),
        ("Passed out,N,0,0", PASSED_OUT),
        (",,,NP", NOT_PLAYED),
        ("not played,,,0", NOT_PLAYED),
    ],
)
def test_passed_out_and_not_played(cells, result):
    assert only_line(f"{CONTRACTS}1,1,2,{cells}").result == result


@pytest.mark.parametrize(
    ("cells", "tricks", "score"),
    [
        ("4S-1,N,", 9, -50),
        ("3C+2,N,", 11, 150),
        ("4S=,west,10", 10, -420),
        ("4S,N,", 10, 420),
        ("4 ♠ x,South,-3", 7, -500),
        ("3n,E,+1", 10, -430),
        ("3NT by W+1,,", 10, -430),
        ("2 hearts doubled,N,8", 8, 470),
        ("1NT,N,0", 0, -350),
    ],
)
def test_contracts(cells, tricks, score):
    result = only_line(f"{CONTRACTS}1,1,2,{cells}").result
    assert (result.tricks, result.score) == (tricks, score)


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("result", ["+1", "=", "-1"]),
        ("+/-", ["1", "0", "-1"]),
        ("tricks", ["1", "=", "-1"]),
        ("result", ["11", "10", "9"]),
        ("made", ["11", "10", "9"]),
        ("made,down", ["5,", "4,0", ",1"]),
        ("result", ["450", "420", "-50"]),
        ("score", ["450", "420", "-50"]),
    ],
)
def test_ways_of_giving_the_result(headings, cells):
    rows = "".join(f"1,{table},{table + 5},4S,N,{cell}\n" for table, cell in enumerate(cells, 1))
    reading = read(f"board,ns,ew,contract,by,{headings}\n{rows}")
    results = [(line.result.tricks, line.result.score) for line in reading.facts.lines]
    assert (results, reading.warnings) == ([(11, 450), (10, 420), (9, -50)], ())


@pytest.mark.parametrize(
    ("table", "score", "warning"),
    [
        (f"{CONTRACTS}1,1,2,2S,N,8,140", 140, "2S= by N makes NS 110, not NS 140"),
        (f"{CONTRACTS}1,1,2,42,N,10,420", 420, "“42” is not a contract"),
        (f"{CONTRACTS}1,1,2,PASS,,,110", 110, "A pass-out makes 0"),
        (f"{SCORES}1,1,2,435", 435, "no contract gives NS 435"),
        (f"{SCORES}1,1,2,420\nTotal,1,2,420", 420, "Line 3: “Total 1 2 420” is not a result"),
        ("board,ns,ew,score,contract,lead\n1,1,2,420,4S,ZZ", 420, "“ZZ” is not a card"),
        ("board,ns,ew,contract,by,stiche\n1,1,2,4S,N,11", 420, "not known: stiche"),
    ],
)
def test_a_doubtful_score_stands_with_a_warning(table, score, warning):
    reading = read(table)
    assert [line.result.score for line in reading.facts.lines] == [score]
    (given,) = reading.warnings
    assert warning in given


def test_a_blank_score_waits_and_a_sit_out_is_no_line():
    reading = read(f"{SCORES}1,1,2,\n1,3,bye,")
    assert [line.result for line in reading.facts.lines] == [PENDING]
    assert reading.warnings == (
        "Line 2: There is no score or contract, so the line does not count.",
    )


def test_names_date_title_and_foul_groups():
    facts = read(
        "board,ns,ew,score,foul,ns names,ew names,date,title\n"
        "1,1,2,420,,,,,\n"
        '2,2,1,620,2,"Birch, Ada & Reed, Finn",Al Ray and Bo Li,21 Sep 2021,Tuesday Pairs\n'
    ).facts
    assert [[player.name for player in pair.players] for pair in facts.pairs] == [
        ["Al Ray", "Bo Li"],
        ["Ada Birch", "Finn Reed"],
    ]
    assert (facts.title, facts.date) == ("Tuesday Pairs", datetime.date(2021, 9, 21))
    assert [line.foul_group for line in facts.lines] == [0, 2]


def test_a_chosen_date_settles_an_ambiguous_one():
    date = datetime.date(2025, 4, 3)
    assert read("board,ns,ew,score,date\n1,1,2,420,03/04/2025", date=date).facts.date == date


def test_sections():
    table = "section,board,ns,ew,score\nb,1,1,1,420\n"
    assert read(table).facts.sections == ["A"]
    assert labels(read(f"{table}C,1,1,2,450").facts) == ["B1NS", "B1EW", "C1", "C2"]


@pytest.mark.parametrize(
    ("rows", "pairs", "winners"),
    [
        ("1,1,1,0 1,2,2,0 2,1,2,0 2,2,1,0", "1NS 2NS 1EW 2EW", 2),
        ("1,1,1,0 1,2,2,0 2,2EW,1NS,0 2,2,1,0", "1NS 2NS 1EW 2EW", 1),
        ("1,1,3,0 1,2,4,0 2,1,4,0 2,2,3,0", "1 2 3 4", 1),
        ("1,1NS,3EW,0 1,2NS,4EW,0", "1 2 3 4", 1),
        ("1,1,2,0 1,3,4,0 1,2,3,NP 2,2,3,0 2,4,1,0", "1 2 3 4", 1),
    ],
)
def test_numbering_and_winners(rows, pairs, winners):
    facts = read(SCORES + rows.replace(" ", "\n")).facts
    assert (labels(facts), facts.rules.winners) == (pairs.split(), winners)


def test_a_number_both_ways_on_a_few_boards_needs_a_choice():
    table = f"{SCORES}1,1,2,0\n2,1,2,0\n3,1,2,0\n3,2,4,0"
    with pytest.raises(Refusal, match=r"board 3 \(pair 2\).*--numbering"):
        read(table)
    assert labels(read(table, numbering=Numbering.APART).facts) == ["1NS", "2NS", "2EW", "4EW"]
    with pytest.raises(Refusal, match="Pair 2 would be counted twice on board 3"):
        read(table, numbering=Numbering.SHARED)


def test_flags_adjust_the_preset_and_the_preset_replaces_the_base():
    table = f"{SCORES}1,1,2,420"
    assert read(table, base=PRESETS["hand"]).facts.rules == PRESETS["hand"]
    assert read(table, base=PRESETS["hand"], preset="acbl").facts.rules == PRESETS["acbl"]
    rules = read(
        table, preset="acbl", factoring=Factoring.NONE, method=Method.BUTLER, winners=2
    ).facts.rules
    assert (rules.points_per_win, rules.factoring, rules.method) == (1, "none", "butler")
    assert rules.winners == 2


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("", "The file is empty"),
        ("hello", "No line of headings"),
        ("board,ns,score\n1,1,420", "Line 1: There is no “ew” column"),
        ("board,ns,ew,pts\n1,1,2,420", "no “score” column"),
        (SCORES, "no results"),
        (f"{SCORES}x,1,2,420", "Line 2, column “board”: “x” is not a board number"),
        (f"{SCORES},1,2,420", "Line 2, column “board”: The board number is missing"),
        (f"{SCORES}1,1.5,2,420", "Line 2, column “ns”: “1.5” is not a pair"),
        (f"{SCORES}1,1,,420", "Line 2, column “ew”: The pair number is missing"),
        (f"{SCORES}\n1,1,2,42O", "Line 3, column “score”: “42O” is not a score"),
        (f"{SCORES}1,1,2,42.5", "“42.5” is not a score"),
        (f"{SCORES}1,1,2,1,430", "5 cells under 4 headings"),
        (f"{SCORES}1,1,2,420\n1;3;4;420", "Line 3: The cells are not separated"),
        (f'{SCORES}1,1,2,"420\n1,3,4,420\n', "Line 2: A quotation mark is opened"),
        (f"{SCORES}1,1,2,40% 430 + 50% -50", "add up to 90%"),
        (f"{SCORES}1,1,2,420\n1,1,3,420", "Line 3: Pair 1 would be counted twice on board 1"),
        (f"{PAPER}1,1,2,420,50", "Both sides have a score"),
        (f"{PAPER}1,1,2,PASS,50", "disagree"),
        (f"{PAPER}1,1,2,,-50", "could be a gain or a loss"),
        (f"{PAPER}1,1,2,A+,", "gives one side's score"),
        (f"{CONTRACTS}1,1,2,8S,N,10,", "column “contract”: “8S” is not a contract"),
        (f"{CONTRACTS}1,1,2,4S,Q,10,", "column “by”: “Q” is not a seat"),
        (f"{CONTRACTS}1,1,2,4S,,10,", "4S needs a declarer"),
        (f"{CONTRACTS}1,1,2,4S,N,14,", "column “tricks”: “14” is not a result"),
        (f"{CONTRACTS}1,1,2,4S+4,N,,", "“4S+4” is not a result"),
        (f"{CONTRACTS}1,1,2,4S+1,N,10,", "different numbers of tricks"),
        ("board,ns,ew,score,NS\n1,1,2,420,6", "Two columns are headed"),
        ("section,board,ns,ew,score\nA,1,1,2,0\n,1,3,4,0", "The section is missing"),
        ("board,ns,ew,score,date\n1,1,2,0,2025-01-07\n2,1,2,0,2025-01-14", "one session"),
    ],
)
def test_refusals_name_the_file_the_place_and_the_cause(table, message):
    with pytest.raises(Refusal, match=f"^night.csv: .*{re.escape(message)}"):
        read(table)


def test_limits():
    with pytest.raises(Refusal, match="20 MB"):
        read(" " * (MAX_FILE_BYTES + 1))
    with pytest.raises(Refusal, match="200 boards"):
        read(SCORES + "".join(f"{board},1,2,0\n" for board in range(1, 202)))
    with pytest.raises(Refusal, match="1,000 pairs"):
        read(SCORES + "".join(f"1,{pair},{pair},0\n" for pair in range(1, 502)))
    with pytest.raises(Refusal, match="100,000 results"):
        read(SCORES + "1,1,2,0\n" * 100_001)
