"""Files as other programs write them, and the rules that their figures reveal."""

import re
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from scoring.bridge.deal import Deal
from scoring.bridge.engine import score_session
from scoring.bridge.facts import PairFacts, Person
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import CrossImps, Datum, Method, Rules, Scheme
from scoring.formats.reading import Choices, read_session
from scoring.formats.writing import EXPORTS

FAULTS = Path(__file__).parents[1] / "faults"
CARDS = "N:AKQ2.J43.T98.765 J43.T98.765.AKQ2 T98.765.AKQ2.J43 765.AKQ2.J43.T98"
FIVE_SCORES = [1430, 420, 420, 170, 140]


def sample(name):
    return (FAULTS / name).read_text(encoding="utf-8")


def read(text, **choices):
    return read_session(text.encode(), "night", Choices(**choices))


def pbn_board(rows, columns="Score_NS", tags=""):
    seated = (f"{place} {place + 10} {row}" for place, row in enumerate(rows, 1))
    return "\n".join(
        [f'[Board "1"]{tags}[ScoreTable "PairId_NS;PairId_EW;{columns}"]', *seated, ""]
    )


def exported(facts, kind):
    return EXPORTS[kind].write(score_session(facts), "Riverside").data


def test_unquoted_names_in_the_last_column():
    reading = read(sample("03-unquoted-names.pbn"))
    assert reading.facts.pairs[0].names == "Edda Ivy & Seth Hazel"
    assert reading.proof.summary.startswith("All 6 percentages match")


@pytest.mark.parametrize(
    ("columns", "row"),
    [
        ("PairId;TotalPercentage;Names", "1 50 Edda Ivy;Seth Hazel"),
        ("PairId;Names;TotalPercentage", "1 Edda Ivy - Seth Hazel 50"),
        ("PairId;Names;MemberID1", "1 Edda Ivy - Seth Hazel 7001"),
        ("PairId;Club;Names", '1 "Old Mill" Edda Ivy - Seth Hazel'),
        ("PairId;Names", "1 Edda Ivy - Seth Hazel"),  # as many words as three whole rows
    ],
)
def test_unquoted_text_with_one_reading(columns, row):
    reading = read(pbn_board([420], tags=f'[TotalScoreTable "{columns}"]\n{row}\n'))
    assert (reading.facts.pairs[0].names, reading.warnings) == ("Edda Ivy & Seth Hazel", ())


@pytest.mark.parametrize(
    "names", ["'t Hooft & Seth Hazel", "(sub) Edda Ivy & Seth Hazel", "? & Seth Hazel"]
)
def test_unquoted_names_may_open_with_a_sign(names):
    ranking = f'[TotalScoreTable "PairId;TotalPercentage;Names"]\n1 50 {names}\n'
    assert read(pbn_board([420], tags=ranking)).facts.pairs[0].names == names


@pytest.mark.parametrize("remark", ["2 cards dropped", "60% to each", 'a "late" play'])
def test_an_unquoted_remark_does_not_cost_the_result(remark):
    (line,) = read(pbn_board([f"400 {remark}"], "Score_NS;Remark")).facts.lines
    assert line.result.score == 400


def test_unquoted_text_with_two_readings_is_not_guessed():
    ranking = '[TotalScoreTable "PairId;Club;Names"]\n1 Old Mill Edda Ivy - Seth Hazel\n'
    reading = read(pbn_board([420], tags=ranking))
    assert reading.facts.pairs[0].players == ()
    assert "needs quotation marks" in reading.warnings[0]


def test_unquoted_text_in_a_score_table():
    (line,) = read(pbn_board(["3NT 400 late play"], "Contract;Score_NS;Remark")).facts.lines
    assert str(line.result) == "3NT, NS 400"
    with pytest.raises(Refusal, match="3 columns, but this row has 4"):
        read(pbn_board(["1 430"]))


def test_a_later_session_is_compared_with_its_own_figures():
    proof = read(sample("10-second-session.pbn")).proof
    assert proof.summary == "All 6 percentages match, under the standard rules."


def test_a_later_session_at_imps():
    ranking = '[Scoring "IMP;Cross"][TotalScoreTable "PairId;TotalIMP;SessionScoreIMP"]\n1 40 1\n'
    assert read(pbn_board([450, 420], tags=ranking)).proof.differences == ()


def test_suits_that_carry_their_letters():
    reading = read(sample("12-suit-letters.pbn"))
    assert ([str(deal) for deal in reading.facts.deals], reading.warnings) == ([CARDS], ())


@pytest.mark.parametrize(
    "north",
    ["SAKQ2HJ43DT98C765", "♠AKQ2.♥J43.♦1098.♣765", "C765.DT98.HJ43.SAKQ2", "SAKQ2.J43.T98.765"],
)
def test_other_ways_of_naming_suits(north):
    assert str(Deal.parse(1, CARDS.replace("AKQ2.J43.T98.765", north, 1))) == CARDS


def test_a_lettered_deal_with_a_hand_to_fill_in():
    text = sample("12-suit-letters.pbn").replace("S765.HAKQ2.DJ43.CT98", "-")
    assert [str(deal) for deal in read(text).facts.deals] == [CARDS]


@pytest.mark.parametrize(
    ("name", "rule", "value"),
    [
        ("08-cross-imps-summed.xml", "cross_imps", CrossImps.SUM),
        ("08-cross-imps-per-board.xml", "imps_per_board", True),
        ("09-butler-three-tables.xml", "datum_keeps", 1),
    ],
)
def test_the_proof_finds_how_imps_were_worked_out(name, rule, value):
    reading = read(sample(name))
    assert reading.proof.summary.startswith("All 6 IMP totals match")
    assert getattr(reading.facts.rules, rule) == value


# The IMPs of the 420 and of the 170 against each datum.
@pytest.mark.parametrize(("imps", "datum"), [((-3, -8), 520), ((0, -6), 420), ((2, -5), 340)])
def test_the_proof_finds_the_datum_whatever_the_tag_says(imps, datum):
    ranking = f'[Scoring "IMP;Butler-2"][TotalScoreTable "PairId;IMP"]\n2 {imps[0]}\n4 {imps[1]}\n'
    facts = read(pbn_board(FIVE_SCORES, tags=ranking)).facts
    assert score_session(facts).lines[0].datum == datum


@pytest.mark.parametrize(
    ("scoring", "datum"),
    [
        *((tag, 520) for tag in ("IMP;Butler", "Butler;Mean", "IMP Butler", "IMP:Butler")),
        ("IMP;Butler-2", 340),
        *((tag, 420) for tag in ("IMP;Butler;Median", "IMP;Median", "Median")),
    ],
)
def test_the_datum_of_a_scoring_tag(scoring, datum):
    facts = read(pbn_board(FIVE_SCORES, tags=f'[Scoring "{scoring}"]')).facts
    assert score_session(facts).lines[0].datum == datum


def test_a_line_is_not_excused_by_a_datum_that_its_board_did_not_use():
    # The datum is 520. Only the median would give 420 no IMPs.
    rows = ["1430 14", "420 0", "420 -3", "170 -8", "140 -9"]
    (warning,) = read(pbn_board(rows, "Score_NS;IMP_NS", '[Scoring "IMP;Butler"]')).warnings
    assert "2 v 12: the file gives 0 IMPs, but its score of 420 earns -3" in warning


def test_butler_2_drops_the_extremes_of_three_scores():
    facts = read(pbn_board([1430, 420, 140], tags='[Scoring "IMP;Butler-2"]')).facts
    assert score_session(facts).lines[0].datum == 420


# The 1430 gains 14, 14, 15 and 15.
@pytest.mark.parametrize(("word", "imps"), [("Cross", 58), ("Cross1", 11.6), ("Cross2", 14.5)])
def test_the_divisor_of_a_scoring_tag(word, imps):
    facts = read(pbn_board(FIVE_SCORES, tags=f'[Scoring "IMP;{word}"]')).facts
    assert float(score_session(facts).lines[0].ns_points) == imps


@pytest.mark.parametrize(
    ("rules", "tag"),
    [
        (Rules(method=Method.BUTLER), "IMP;Butler-2;Mean"),
        (Rules(method=Method.BUTLER, datum_drops=0), "IMP;Butler;Mean"),
        (Rules(method=Method.BUTLER, datum=Datum.MEDIAN), "IMP;Butler;Median"),
        (Rules(method=Method.CROSS_IMPS), "IMP;Cross2"),
        (Rules(method=Method.CROSS_IMPS, cross_imps=CrossImps.SUM), "IMP;Cross"),
        (Rules(method=Method.CROSS_IMPS, cross_imps=CrossImps.SCORES), "IMP;Cross1"),
    ],
)
def test_an_export_has_the_scoring_tag_of_its_rules(rules, tag):
    facts = replace(read(pbn_board(FIVE_SCORES)).facts, rules=rules)
    assert f'[Scoring "{tag}"]'.encode() in exported(facts, "pbn")


def test_a_line_whose_points_contradict_its_score_is_named():
    assert read(sample("07-label-disagrees.xml")).warnings == (
        "Board 3, 2 v 5: the file gives 4 and 0 matchpoints, but its score of A5050 earns 2 and 2. "
        "The score stands.",
    )


@pytest.mark.parametrize(
    ("scoring", "unit", "points", "named"),
    [
        ("MP", "MP", ["4 0", "2 2", "0 4"], []),
        ("MP", "MP", ["2 0", "1 1", "0 2"], []),
        ("MP", "MP", ["0 0", "0 0", "- -"], []),
        ("MP", "MP", ["4 0", "0 4", "2 2"], ["2 v 12", "3 v 13"]),
        ("IMP;Cross2", "IMP", ["1.5 -1.5", "0 0", "-1.5 1.5"], []),
        ("IMP;Cross2", "IMP", ["3 -3", "0 0", "-3 3"], []),
        ("IMP;Cross2", "IMP", ["1.5 -1.5", "7 -7", "-1.5 1.5"], ["2 v 12"]),
    ],
)
def test_pbn_lines_are_checked_in_any_unit(scoring, unit, points, named):
    rows = [f"{score} {each}" for score, each in zip([450, 420, 400], points, strict=True)]
    text = pbn_board(rows, f"Score_NS;{unit}_NS;{unit}_EW", f'[Scoring "{scoring}"]')
    assert re.findall(r"Board 1, (\d+ v \d+)", " ".join(read(text).warnings)) == named


def test_a_short_board_may_be_printed_unfactored():
    full = pbn_board(["450 4 0", "420 2 2", "400 0 4"], "Score_NS;MP_NS;MP_EW")
    short = pbn_board(["140 2 0", "110 0 2"], "Score_NS;MP_NS;MP_EW").replace('"1"', '"2"')
    assert read(f"{full}\n{short}").warnings == ()


def test_points_beside_a_board_that_was_not_played_are_named():
    text = sample("07-label-disagrees.xml").replace("A5050", "NP")
    assert "Board 3, 2 v 5: the file gives 4 and 0 matchpoints" in read(text).warnings[0]


@pytest.mark.parametrize("kind", ["json", "csv", "pbn", "usebio"])
def test_a_score_changed_in_an_export_is_named(kind):
    data = exported(read(pbn_board([450, 420])).facts, kind).replace(b"450", b"400")
    assert "Board 1, 1 v 11: the file gives 2 and 0" in read_session(data, "night").warnings[0]


def test_the_abf_grade_is_found_from_the_awards():
    """Three tables with two winners pay first place 0.02 x 3 x the weight."""
    award = "<MASTER_POINTS_AWARDED>15</MASTER_POINTS_AWARDED>"
    text = re.sub("(?=<PERCENTAGE>(83|75))", award, sample("07-label-disagrees.xml"))
    assert read(text, masterpoints=Scheme.ABF).facts.rules.abf_weight == 2.5


@pytest.mark.parametrize(
    "players", [(), (Person("Ada Birch"),), (Person("", "7001"), Person("Al"))]
)
def test_usebio_gives_every_pair_two_players_with_number_elements(players):
    facts = read(pbn_board([420])).facts
    facts = replace(facts, pairs=tuple(PairFacts(pair.key, players) for pair in facts.pairs))
    data = exported(facts, "usebio")
    for pair in ElementTree.fromstring(data).iter("PAIR"):
        tags = [[child.tag for child in player] for player in pair.findall("PLAYER")]
        assert tags == [["PLAYER_NAME", "NATIONAL_ID_NUMBER"]] * 2
    assert read_session(data, "night").facts.pairs == facts.pairs


@pytest.mark.parametrize(
    ("method", "kind"), [(Method.BUTLER, "BUTLER_PAIRS"), (Method.CROSS_IMPS, "CROSS_IMP")]
)
def test_usebio_participants_say_that_their_totals_are_imps(method, kind):
    root = ElementTree.fromstring(exported(read(pbn_board([420]), method=method).facts, "usebio"))
    assert root.find(".//PARTICIPANTS").get("EVENT_TYPE") == kind
    assert root.find("EVENT").get("EVENT_TYPE") == "PAIRS"


def test_usebio_says_that_it_cannot_hold_unusual_rules():
    def notes(**choices):
        facts = read(pbn_board([420, 450]), method=Method.CROSS_IMPS, **choices).facts
        return " ".join(EXPORTS["usebio"].write(score_session(facts), "Riverside").notes)

    assert "scoring rules" not in notes()
    assert "scoring rules" in notes(cross_imps=CrossImps.SUM)
