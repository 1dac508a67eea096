import datetime
import random
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest

from scoring.bridge.contracts import Strain
from scoring.bridge.engine import score_session
from scoring.bridge.facts import Person
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Method
from scoring.bridge.rulings import Ruling
from scoring.bridge.seats import Seat, Vulnerability
from scoring.formats import pbn
from scoring.formats.choices import Choices
from scoring.formats.reading import read_session

SAMPLES = Path(__file__).parent / "samples"
CORPUS = Path(__file__).parents[3] / "shared" / "corpus" / "pbn"
SMALL = (SAMPLES / "small.pbn").read_text(encoding="utf-8")
DEALS = (SAMPLES / "deals.pbn").read_text(encoding="utf-8")
CARDS = "N:AKQ2.K54.Q76.J98 JT9.QJT9.JT9.T76 8765.A32.AK8.AK2 43.876.5432.Q543"
PLAY = "Contract;Declarer;Result;Score_NS;Score_EW"


def read(text, **choices):
    return pbn.read(text.encode(), Choices(**choices))


def board(columns, *rows, number=1, tags=""):
    table = f'[ScoreTable "PairId_NS;PairId_EW;{columns}"]'
    return "\n".join([f'[Board "{number}"]{tags}', table, *rows, "\n"])


def totals(columns, *rows):
    return "\n".join([f'[TotalScoreTable "{columns}"]', *rows, "\n"])


def names(contents):
    return {contents.facts.label(pair.key): pair.names for pair in contents.facts.pairs}


def test_results_come_with_names_numbers_deals_and_published_figures():
    contents = read(SMALL)
    facts = contents.facts
    assert (facts.title, facts.date) == ("Thursday Pairs", datetime.date(2025, 4, 17))
    assert [line.result.score for line in facts.lines] == [450, 460, -100, -420, 50, 50]
    assert (facts.lines[2].result.contract_words, facts.lines[2].result.lead) == (
        "6Sx-1 by N",
        "DJ",
    )
    assert facts.pairs[2].players == (Person("Renée Cedar", "9005"), Person("Otto Vetch", "9006"))
    assert contents.published[facts.pairs[2].key] == Decimal("87.50")
    assert [str(facts.deals[0]), facts.deals[1].hand(Seat.EAST)[0]] == [CARDS, "AK3"]
    assert not contents.warnings
    assert not contents.states_its_rules


@pytest.mark.parametrize(
    "data",
    [
        *(SMALL.encode(name) for name in ("latin-1", "utf-8-sig", "utf-16", "utf-16-be")),
        *(SMALL.replace("\n", end).encode() for end in ("\r\n", "\r", "\n\n", " \t\n")),
        SMALL.replace("\n\n", "\n").encode(),
        SMALL.replace("]\n[", "] [").encode(),
        SMALL.replace("[Board ", "[ BOARD\n").encode(),
        SMALL.replace("\n[Dealer", ' ; [Board "9"] {\n{a\n\n[Board "9"];}\n%{\n[Dealer').encode(),
        SMALL.replace("-\n3 4", "- 3 4", 1).replace("6SX ", "6SX\n").encode(),
        SMALL.replace("PairId_NS", "-PairId_NS").replace("% PBN 2.1\n% EXPORT\n", "").encode(),
        SMALL.replace('"2025.04.17"', '"20250417"').replace('"NS"', '"N-S "').encode(),
    ],
    ids=range(15),
)
def test_however_it_is_saved_a_file_reads_the_same(data):
    assert read_session(data, "x").facts == read_session(SMALL.encode(), "x").facts


def test_a_declared_code_page_is_used():
    text = "%Content-type: text/x-pbn; charset=windows-1250\n" + SMALL.replace("Ada", "Łucja")
    assert names(pbn.read(text.encode("cp1250"), Choices()))["1"] == "Łucja Birch & Finn Reed"


def test_values_are_inherited_and_unescaped():
    first = board(PLAY, "1 2 4S N 10 - -", tags=r'[Event "\"A\" \\ B"][Vulnerable "##All"]')
    second = board(PLAY, "1 2 4S N 10 - -", number=2)
    third = board(PLAY, "1 2 4S N 10 - -", number=4, tags='[Vulnerable "-"]')
    fourth = board(PLAY, "1 2 4S N 10 - -", number=5, tags='[Vulnerable "#"][Date "2025.??.??"]')
    facts = read(first + second + third + fourth).facts
    assert [line.result.score for line in facts.lines] == [620, 620, 420, 420]
    assert (facts.title, facts.date) == ('"A" \\ B', None)


@pytest.mark.parametrize(
    ("cells", "score", "ruling"),
    [
        ("3N E 9 - -", -400, None),
        ("3S* ^W 8 ? ?", 100, None),
        ("1NR S 7 - -", 560, None),
        ("4S N -1 - -", -50, None),
        ("4S+1 N - - -", 450, None),
        ('4S N "EW 3" - -', 420, None),
        ('4S E 10 - "420"', -420, None),
        ("4S E 10 -420 420", -420, None),
        ("4S E 10 0 420", -420, None),
        ("4S E 10 420 420", -420, None),
        ("4S E 9 - -50", 50, None),
        ('Pass - - "0" -', 0, None),
        ("PO - - - -", 0, None),
        ("NP - - - -", None, None),
        ("A A A - -", None, "A5050"),
        ('- - - "A+" "A-"', None, "A6040"),
        ("- - - 60% 50%", None, "A6050"),
        ("- - - A4060 -", None, "A4060"),
        ("4S N 9 ^420 -", -50, "100% 420"),
        ("- - - ^0 ^-420", None, "0 / 420"),
    ],
)
def test_outcomes(cells, score, ruling):
    contents = read(board(PLAY, f"1 2 {cells}"))
    (line,) = contents.facts.lines
    assert (line.result.score, line.ruling) == (score, ruling and Ruling.parse(ruling))
    assert not contents.warnings


@pytest.mark.parametrize(
    ("unit", "played", "awarded"),
    [("Percentage", "50 50", "^60 ^40"), ("MP", "7 3", "6 4"), ("IMP", "0 0", "3 -3")],
)
def test_points_without_a_score_are_an_artificial_score(unit, played, awarded):
    text = board(f"Score_NS;{unit}_NS;{unit}_EW", f"1 2 420 {played}", f"3 4 - {awarded}")
    contents = read(text)
    assert contents.facts.lines[1].ruling == Ruling.artificial(60, 40)
    assert contents.warnings[0].startswith("Line 4: There are points but no score")


@pytest.mark.parametrize("row", ['3 4 - - - "Bye" -', "3 - - - - - -", "Bye 3 - - - A+ -"])
def test_a_bye_has_no_line_and_no_phantom(row):
    assert list(names(read(board(PLAY, "1 2 4S N 10 - -", row)))) == ["1", "2"]


@pytest.mark.parametrize(
    ("scoring", "method"),
    [
        ("MatchPoints;MP1", Method.MATCHPOINTS),
        ("IMP;Butler-2;Mean", Method.BUTLER),
        ("IMP;Cross2", Method.CROSS_IMPS),
        ("Cavendish", Method.CROSS_IMPS),
    ],
)
def test_the_scoring_method(scoring, method):
    assert read(SMALL.replace('"MP"', f'"{scoring}"')).facts.rules.method is method


def test_imps_of_no_stated_kind_are_not_guessed_silently():
    text = SMALL.replace('"MP"', '"IMP"')
    assert "--method butler" in read(text).warnings[0]
    assert not read(text, method=Method.BUTLER).warnings


def test_directions_numbered_apart_are_told_by_the_direction_column():
    lines = board("Score_NS", "1 1 420", "2 2 450")
    told = read(lines + totals("PairId;Direction;Names", '1 "Ö-V" "A - B"', '1 N-S "C - D"'))
    assert names(told) == {"1NS": "C & D", "2NS": "", "1EW": "A & B", "2EW": ""}
    assert told.facts.rules.winners == 2
    untold = read(lines + totals("PairId;Names", '1 "A - B"'))
    assert not any(names(untold).values())
    assert "North-South or East-West" in untold.warnings[0]


@pytest.mark.parametrize(("places", "winners"), [("1212", 2), ("1414", 1), ("1133", 1)])
def test_places_that_begin_again_mean_two_winners(places, winners):
    rows = [f"{pair} {place}" for pair, place in enumerate(places, 1)]
    text = board("Score_NS", "1 3 420", "2 4 450") + totals("PairId;Rank", *rows)
    assert read(text).facts.rules.winners == winners


@pytest.mark.parametrize(
    "text",
    [
        board("Score_NS", "A1 A2 420", "B:1 B:2 450"),
        board("Section;Score_NS", "1 2 1 420", "1 2 2 450"),
        board("Score_NS", "1 2 420", tags='[Section "A"]')
        + board("Score_NS", "1 2 450", tags='[Section "B"]'),
    ],
)
def test_sections(text):
    assert list(names(read(text))) == ["A1", "A2", "B1", "B2"]


def game(number, players, play):
    seats = zip(("North", "South", "East", "West"), players, strict=True)
    return f'[Board "{number}"]' + "".join(f'[{seat} "{name}"]' for seat, name in seats) + play


def test_one_game_for_each_table():
    games = [
        game(1, "ABCD", '[Contract "4S"][Declarer "N"][Result "10"][Play "E"]\nHQ H2 H6 HK'),
        game(1, "EFGH", '[Contract "4S"][Declarer "E"][Score "-50"]'),
        game(2, "DCBA", '[Score "EW 110"]'),
    ]
    contents = read("\n\n".join(games))
    lines = [(line.ns.number, line.ew.number, line.result.score) for line in contents.facts.lines]
    assert lines == [(1, 2, 420), (3, 4, 50), (2, 1, -110)]
    assert (names(contents)["2"], contents.facts.lines[0].result.lead) == ("C & D", "HQ")


def test_a_hand_record():
    reading = read_session(DEALS.encode(), "x")
    first, second = reading.facts.deals
    assert reading.is_hand_record
    assert [first.makeable(seat, Strain.DIAMONDS) for seat in Seat] == [10, 2, 11, 2]
    assert second.tricks is None
    assert reading.facts.boards[1].vulnerability is Vulnerability.NS


def test_a_fourth_hand_is_filled_in_and_a_board_without_a_deal_is_skipped():
    three = CARDS.replace("JT9.QJT9.JT9.T76", "-")
    contents = read(f'[Board "1"][Deal "{three}"]\n\n[Board "2"][Deal "?"]')
    assert [str(deal) for deal in contents.facts.deals] == [CARDS]
    assert contents.warnings == ("Board 2 has no complete deal. Skipped.",)


@pytest.mark.parametrize(
    ("digits", "hearts"),
    [
        ("bbaaabbaba2232322323", 3),
        ("bbaaabbaba1111111111", None),
        ("bbaaabbaba0000000000", None),
        ("bbaaabbaba4444444444", None),
        ("bbaaabbaba6666666666", None),
        ("bbaaabbabaffffffffff", None),
    ],
)
def test_only_a_complete_double_dummy_table_is_used(digits, hearts):
    (deal,) = read(f'[Board "1"][Deal "{CARDS}"][DoubleDummyTricks "{digits}"]').facts.deals
    assert deal.makeable(Seat.EAST, Strain.HEARTS) == hearts


def test_a_faulty_deal_does_not_cost_the_results():
    contents = read(SMALL.replace("AKQ2.", "AKQ3."))
    assert (len(contents.facts.lines), len(contents.facts.deals)) == (6, 1)
    assert contents.warnings == ("Line 9: Board 1: S3 is dealt twice. The deal is left out.",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SMALL.replace("[Scoring", '[Competition "Teams"][Scoring'), "Line 6: This is a teams"),
        (SMALL.replace("PairId", "PlayerId"), "an individual, but no results say which players"),
        (SMALL.replace("S 11 C3", "S 11"), "Line 13: The ScoreTable has 8 columns, .* has 7"),
        (board(PLAY, "1 2 4S S 14 - -"), "Line 3: “14” is not a result"),
        (SMALL.replace("3 4 3NT", "x 4 3NT"), "Line 13: “x” is not a pair"),
        (SMALL.replace("3 4 3NT", "1 4 3NT"), "Line 13: Pair 1 would be counted twice"),
        (SMALL.replace('[Board "2"]', ""), "The Board tag is missing"),
        (SMALL.replace('[Board "2"]', '[Board "1"]'), "A file holds one session"),
        (SMALL.replace("[ScoreTable", "ScoreTable"), "Line 11: A tag is damaged"),
        (SMALL.replace("[Dealer", "{[Dealer"), "Line 7: A comment opens"),
        (SMALL.replace('"None"', '"Red"'), "Line 8: “Red” is not a vulnerability"),
        (SMALL.replace("2025.04.17", "03/04/2025"), "Line 5: .* could be"),
        (DEALS.replace("AKQ2.", "AKQ."), "Line 7: Board 1: North has 12 cards"),
        (board(PLAY, "1 2 4S - - - -"), "Line 3: 4S needs a score"),
        (board(PLAY, "1 2 - - - A+ -"), "Line 3: .* one side's score"),
        ('[Board "1"][ScoreTable "Score_NS;Multiplicity"]\n420 3', "which pairs played"),
        ("% PBN 2.1\n", "no deals and no results"),
        ("".join(f'[Board "{n}"]\n\n' for n in range(1, 300)), "Line 401: .* 200 boards"),
        (board("Score_NS", *(f"{n} {n + 1} 50" for n in range(1, 1200, 2))), "1,000 pairs"),
        (board("Score_NS", *["1 2 50"] * 100_001), "100,000 results"),
        (board("Score_NS", "1 2 50\n" * 500_000), "over 500,000 lines"),
        (board("Score_NS", "1 2 50 " * 20_000), "Line 3: There is more here"),
    ],
    ids=lambda value: value[-40:],
)
def test_refusals_name_the_place_and_the_cause(text, message):
    with pytest.raises(Refusal, match=message):
        read(text)


def test_a_table_that_mentions_pbn_is_not_taken_for_it():
    assert not pbn.recognises(b'board,ns,ew,score,title\n1,1,2,420,"[Board ""1""] % PBN 2.1"\n')


def test_a_damaged_file_gives_a_result_or_a_refusal():
    chance = random.Random(1)
    facts = read(SMALL).facts
    ruled = facts.lines[0]._replace(ruling=Ruling.parse("A6040"), foul_group=1)
    own = pbn.write(score_session(replace(facts, lines=(ruled, *facts.lines[1:]))), "Club").data
    scored = 0
    for _ in range(900):
        data = bytearray(chance.choice([SMALL.encode(), DEALS.encode(), own]))
        for _ in range(chance.randint(1, 3)):
            place = chance.randrange(len(data))
            new = chance.choices(b'"[]{};%#^-?.\\\n 019ANS\xe9', k=chance.randint(0, 2))
            data[place : place + chance.randint(0, 3)] = new
        with suppress(Refusal):
            scored += bool(score_session(pbn.read(bytes(data), Choices()).facts).standings)
    assert 0 < scored < 900


@pytest.mark.skipif(not CORPUS.exists(), reason="needs the corpus")
@pytest.mark.parametrize(
    ("name", "lines", "deals", "tables"),
    [
        ("deals-bigdeal", 0, 2, 0),
        ("deals-bridgecomposer", 0, 36, 36),
        ("deals-dealmaster", 0, 26, 0),
        ("deals-for-brian-one-average", 144, 24, 24),
        ("ruter-butler", 168, 21, 0),
        ("ruter-matchpoints", 1188, 66, 66),
    ],
)
def test_real_files(name, lines, deals, tables):
    contents = pbn.read((CORPUS / f"{name}.pbn").read_bytes(), Choices())
    facts = contents.facts
    assert (len(facts.lines), len(facts.deals)) == (lines, deals)
    assert sum(deal.tricks is not None for deal in facts.deals) == tables
    assert not contents.warnings
