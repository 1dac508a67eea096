import datetime
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from clubscore.cli import main
from scoring.actions.pairs import name_pairs
from scoring.bridge.rules import Rules, Scheme
from scoring.formats.reading import Choices, read_session, read_session_file
from tests.cast import WORKED, import_worked
from tests.pages import pdf_text, table_rows, text_of

PAGE = "/clubs/riverside/masterpoints/"


def won_by_ada(club, date="2025-03-04", scheme=Scheme.EBU, **options):
    """Five full tables and one winner: the EBU pays 24, 18, 12 and 6, and the ACBL 1.10 first."""
    day = datetime.date.fromisoformat(date)
    session = import_worked(club, "tuesday-howell.csv", date=day, masterpoints=scheme, **options)
    first = session.pairs.get(number=9).pk
    names = {(first, "first_player"): "Ada Birch", (first, "second_player"): "=Finn Reed"}
    name_pairs(session, None, names)
    return session


def test_the_ranking_and_its_sheet_show_provisional_awards(club, client):
    session = won_by_ada(club)
    page = client.get(session.url("ranking"), {"view": "masterpoints"})
    assert table_rows(page)[1][-1] == "24"
    assert PAGE in page.text
    for text in (text_of(page), pdf_text(client.get(session.url("sheet", "ranking")))):
        assert "Masterpoints are provisional" in text


def test_the_files_carry_them(club, client):
    session = won_by_ada(club)
    data = client.get(session.url("export", "usebio")).content
    event = fromstring(data).find("EVENT")
    assert [event.findtext(tag) for tag in ("MASTER_POINT_SCALE", "MPS_AWARDED_FLAG")] == [
        "Club",
        "Y",
    ]
    assert event.findtext(".//PAIR[PAIR_NUMBER='9']/MASTER_POINTS/MASTER_POINTS_AWARDED") == "24"
    assert read_session(data, "f").facts.rules.masterpoints is Scheme.EBU
    workbook = client.get(won_by_ada(club, scheme=Scheme.ACBL).url("export", "xlsx")).content
    rows = load_workbook(BytesIO(workbook))["Ranking"].values
    assert next(row for row in rows if row[0] == 1)[-1] == 1.1


def test_the_command_prints_them(capsys):
    main(["score", str(WORKED / "tuesday-howell.csv"), "--masterpoints", "acbl"])
    lines = capsys.readouterr().out.splitlines()
    assert next(line for line in lines if line.startswith("1 ")).endswith(" 1.10")


@pytest.mark.parametrize("name", ["small.xml", "small.pbn"])
def test_an_import_takes_the_clubs_scheme(name):
    path = Path(__file__).parents[1] / "formats" / "samples" / name
    reading = read_session_file(path, Choices(base=Rules(masterpoints=Scheme.ABF)))
    assert reading.facts.rules.masterpoints is Scheme.ABF


def test_one_sessions_scheme_can_be_changed(howell, as_scorer):
    details = {"title": "T", "date": "2021-09-21", "winners": "1", "preset": "hand"}
    as_scorer.post(howell.url("session-details"), details | {"masterpoints": "ebu"})
    assert howell.standings.get(place=1).masterpoints == 24


def test_totals_cover_a_periods_published_sessions_by_scheme(club, client):
    won_by_ada(club)
    with CaptureQueriesContext(connection) as few:
        client.get(PAGE)
    queries = len(few)
    won_by_ada(club, "2025-03-11")
    won_by_ada(club, "2025-03-18", publish=False)
    won_by_ada(club, "2025-03-25", Scheme.ACBL)
    won_by_ada(club, "2024-12-31")
    with CaptureQueriesContext(connection) as many:
        rows = table_rows(client.get(PAGE))
    assert len(many) == queries
    assert [row[1:] for row in rows if row[0] == "Ada Birch"] == [["2", "48"], ["1", "1.10"]]
    until = client.get(PAGE, {"first_day": "", "last_day": "2025-03-11"})
    assert ["Ada Birch", "3", "72"] in table_rows(until)
    backwards = client.get(PAGE, {"first_day": "2025-03-11", "last_day": "2025-03-01"})
    assert "ends before it starts" in backwards.text


def test_only_the_staffs_file_has_hidden_names_and_numbers(club, client, as_scorer):
    won_by_ada(club)
    club.players.filter(name="Ada Birch").update(hidden=True, national_number="7001")
    page, hidden = client.get(PAGE), club.players.get(hidden=True).pk
    assert ["Name withheld", "1", "24"] in table_rows(page)
    for secret in ("Ada", "7001", f"players/{hidden}/", f'data-players="{hidden}"'):
        assert secret not in page.text
    lines = as_scorer.get(f"{PAGE}totals.csv").text.splitlines()
    assert lines[1:] == ["'=Finn Reed,,EBU club,1,24", "Ada Birch,7001,EBU club,1,24"]
