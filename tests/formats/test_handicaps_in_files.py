import datetime
import io
from dataclasses import replace
from fractions import Fraction

import openpyxl
import pytest

from scoring.actions.importing import import_session
from scoring.bridge.engine import score_session
from scoring.bridge.facts import PairPenalty
from scoring.bridge.handicaps import GIVEN_IN_A_FILE, HandicapMethod
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Method
from scoring.formats.reading import Choices, read_session
from scoring.formats.writing import EXPORTS
from scoring.queries.results import results_of

# Pair 1 scores 100%, and so does pair 4.
TABLE = (
    "board,ns,ew,score,NS handicap,E/W Hcap,date\n"
    '1,1,2,450,-6.5,"+2,25",2025-03-18\n'
    "1,3,4,420,0,(3),\n"
)
NETS = {1: Fraction("93.5"), 2: Fraction("2.25"), 3: 0, 4: 97}


def read(text=TABLE, **choices):
    return read_session(text.encode(), "night", Choices(**choices))


def nets(results):
    return {pair.number: net.percent for pair, net in results.net_of.items()}


def export(facts, kind):
    return EXPORTS[kind].write(score_session(facts), "Riverside")


def test_a_table_gives_handicaps():
    reading = read()
    assert nets(score_session(reading.facts)) == NETS
    assert (reading.facts.handicap_method, reading.warnings) == (GIVEN_IN_A_FILE, ())


@pytest.mark.parametrize("cell", ["-6.5%", "6.5-", "−6.50", "-6.5E+00"])
def test_handicaps_as_spreadsheets_write_them(cell):
    assert nets(score_session(read(TABLE.replace("-6.5", cell)).facts)) == NETS


def test_a_second_handicap_for_a_pair_gets_a_warning():
    reading = read(TABLE + "2,1,4,50,7,,\n")
    assert reading.facts.pairs[0].handicap == Fraction("-6.5")
    assert "already has a handicap of -6.5" in reading.warnings[0]


def test_handicaps_are_left_out_at_imps():
    reading = read(method=Method.BUTLER)
    assert reading.facts.handicap_method == ""
    assert reading.warnings == ("Handicaps are percentages, so at IMPs they are left out.",)


@pytest.mark.parametrize("kind", EXPORTS)
def test_every_export_reads_back_with_its_handicaps(kind):
    facts = replace(read().facts, handicap_method=HandicapMethod().words)
    back = read_session(export(facts, kind).data, "night")
    assert nets(score_session(back.facts)) == NETS
    assert (back.facts.handicap_method, back.warnings) == (facts.handicap_method, ())


@pytest.mark.parametrize("kind", EXPORTS)
def test_every_export_reads_back_with_a_bonus(kind):
    facts = read().facts
    first = replace(facts.pairs[0], penalties=(PairPenalty(Fraction(-25), Fraction(-3), "Bonus"),))
    data = export(replace(facts, pairs=(first, *facts.pairs[1:])), kind).data
    assert read_session(data, "night").facts.pairs[0].penalties == first.penalties


@pytest.mark.parametrize("kind", ["pbn", "usebio"])
def test_formats_for_other_programs_say_what_becomes_of_handicaps(kind):
    assert "handicap" in " ".join(export(read().facts, kind).notes)


def test_the_workbooks_ranking_has_the_net_results():
    rows = list(
        openpyxl.load_workbook(io.BytesIO(export(read().facts, "xlsx").data))["Ranking"].values
    )
    top = next(at for at, row in enumerate(rows) if row[0] == "Place")
    first = dict(zip(rows[top], rows[top + 1], strict=True))
    assert [first[key] for key in ("Pair", "Handicap", "Net", "Net place")] == [1, -6.5, 93.5, 2]


@pytest.mark.parametrize(
    ("percent", "net"), [("100", "93.5"), ("93.5", "93.5"), ("96.75", "96.75")]
)
def test_usebio_percentages_may_include_all_or_half_of_the_handicap(percent, net):
    line = "<TRAVELLER_LINE><NS_PAIR_NUMBER>{}</NS_PAIR_NUMBER><EW_PAIR_NUMBER>{}</EW_PAIR_NUMBER>"
    line += "<SCORE>{}</SCORE></TRAVELLER_LINE>"
    reading = read(
        f"<USEBIO><EVENT><PAIR><PAIR_NUMBER>1</PAIR_NUMBER><PERCENTAGE>{percent}</PERCENTAGE>"
        "<HANDICAP>-6.5</HANDICAP></PAIR><BOARD><BOARD_NUMBER>1</BOARD_NUMBER>"
        f"{line.format(1, 2, 450)}{line.format(3, 4, 420)}</BOARD></EVENT></USEBIO>"
    )
    assert reading.proof.differences == ()
    assert nets(score_session(reading.facts))[1] == Fraction(net)


def test_an_import_keeps_the_files_handicaps_over_the_clubs(club):
    club.uses_handicaps = True
    club.save()
    session = import_session(club, None, read().facts, publish=True)
    session.refresh_from_db()
    assert nets(results_of(session)) == NETS
    assert session.handicap_method.words == GIVEN_IN_A_FILE


@pytest.mark.parametrize("year", [25, 9999])
def test_a_year_that_no_file_can_hold_is_not_imported(club, year):
    with pytest.raises(Refusal, match="year must be from 1925 to 2099"):
        import_session(club, None, replace(read().facts, date=datetime.date(year, 3, 23)))


@pytest.mark.parametrize("kind", EXPORTS)
def test_a_session_stored_in_the_year_25_never_reads_back_as_another_day(kind):
    data = export(replace(read().facts, date=datetime.date(25, 3, 23)), kind).data
    reading = read_session(data, "night")
    assert reading.facts.date is None
    assert "left out" in reading.warnings[0]
