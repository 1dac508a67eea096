"""Every export reads back to the same session. CLUBSCORE_SEEDS=1000 makes a longer run."""

import csv
import io
import os
from dataclasses import replace

import openpyxl
import pytest

from scoring.bridge.engine import score_session
from scoring.bridge.facts import Person
from scoring.bridge.rules import Factoring, Method, Rules
from scoring.bridge.table_result import NOT_PLAYED, PENDING
from scoring.formats.reading import Choices, read_session
from scoring.formats.writing import EXPORTS
from tests.cast import WORKED
from tests.formats.random_sessions import random_session

SEEDS = int(os.environ.get("CLUBSCORE_SEEDS", 30))


def export(facts, kind):
    return EXPORTS[kind].write(score_session(facts), "Riverside & <District>")


def entered(facts):
    """Under a ruling, a result that was never entered is the same as none."""
    return {
        (line.board, line.ns): line._replace(
            result=NOT_PLAYED if line.result == PENDING else line.result, round=None, table=None
        )
        for line in facts.lines
        if not line.is_blank
    }


def pairs(facts):
    return {pair.key: (pair.players, pair.ranked, pair.penalties) for pair in facts.pairs}


@pytest.mark.parametrize("kind", EXPORTS)
def test_random_sessions_read_back(kind):
    for seed in range(SEEDS):
        facts = random_session(seed)
        written = export(facts, kind)
        back = read_session(written.data, f"seed {seed}").facts
        assert (back.title, back.date, back.rules) == (facts.title, facts.date, facts.rules), seed
        assert entered(back) == entered(facts), seed
        assert pairs(back) == pairs(facts), seed
        for board, _ in entered(facts):
            assert back.board_by_number[board] == facts.board_by_number[board], seed
        assert score_session(back).standing_of == score_session(facts).standing_of, seed
        if facts.deals and kind in ("csv", "xlsx"):
            assert "no place for the deals" in written.notes[-1]
        else:
            assert back.deals == facts.deals, seed


@pytest.mark.parametrize("kind", EXPORTS)
def test_rule_flags_override_the_rules_in_the_file(kind):
    rules = Rules(factoring=Factoring.TIES, fixed_averages=True, winners=2)
    data = export(replace(random_session(1), rules=rules), kind).data

    def under(**choices):
        return read_session(data, kind, Choices(**choices)).facts.rules

    assert under(base=Rules(points_per_win=1)) == rules
    assert under(preset="standard") == Rules(winners=2)
    assert under(factoring=Factoring.NONE) == replace(rules, factoring=Factoring.NONE)
    assert under(method=Method.BUTLER, winners=1) == replace(rules, method=Method.BUTLER, winners=1)


def with_formula_names():
    facts = random_session(2)
    names = [f"{sign}HYPERLINK(A1)" for sign in "=+-@"]
    named = [replace(pair, players=(Person(names[at % 4]),)) for at, pair in enumerate(facts.pairs)]
    return replace(facts, pairs=tuple(named), title="=1+1"), names


def test_no_csv_cell_starts_a_formula():
    facts, names = with_formula_names()
    rows = csv.reader(io.StringIO(export(facts, "csv").data.decode("utf-8-sig")))
    cells = {cell for row in rows for cell in row if cell}
    assert {f"'{name}" for name in names} <= cells
    for cell in cells:
        assert cell[0] not in "=+-@" or cell[1:].replace(".", "").isdigit()


def test_no_workbook_cell_is_a_formula():
    facts, names = with_formula_names()
    for sheet in openpyxl.load_workbook(io.BytesIO(export(facts, "xlsx").data)):
        cells = [cell for row in sheet for cell in row]
        assert set(names) <= {cell.value for cell in cells}
        assert "f" not in {cell.data_type for cell in cells}


def test_the_workbook_shows_the_tuesday_howell():
    table = (WORKED / "tuesday-howell.csv").read_bytes()
    facts = read_session(table, "howell.csv", Choices(preset="hand")).facts
    book = openpyxl.load_workbook(io.BytesIO(export(facts, "xlsx").data))
    assert book.sheetnames == ["Ranking", "Recap", "Travellers"]

    def winner(sheet):
        rows = list(book[sheet].values)
        top = next(at for at, row in enumerate(rows) if row[0] == "Place")
        return dict(zip(rows[top], rows[top + 1], strict=True))

    first = winner("Ranking")
    assert [first[key] for key in ("Place", "Pair", "Points", "Percent")] == [1, 9, 116, 72.5]
    assert sum(points or 0 for key, points in winner("Recap").items() if key.isdigit()) == 116
