"""The choices at IMP pairs and on the ABF's scale, as a club and a session set them."""

import json

import pytest

from clubscore.cli import main
from scoring.bridge.rules import Method, Rules
from scoring.forms.rules import RulesForm
from scoring.models import editing
from tests.cast import import_text
from tests.desk import standing
from tests.page_forms import open_form
from tests.pages import text_of

TWO_BOARDS = "board,ns,ew,score\n1,1,4,420\n1,2,5,170\n1,3,6,170\n2,1,5,90\n2,2,6,90\n2,3,4,90\n"
DETAILS = {"title": "Pairs", "date": "2025-03-10", "winners": "1", "preset": "standard"}


@pytest.fixture
def night(club):
    return import_text(club, TWO_BOARDS, method=Method.CROSS_IMPS)


def test_a_sessions_choices_score_it_and_are_named(as_scorer, client, night):
    as_scorer.post(
        night.url("session-details"), DETAILS | {"cross_imps": "sum", "imps_per_board": "True"}
    )
    assert standing(night, "1").total == 6  # 6 against each of two tables, over two boards
    page = text_of(client.get(night.url("ranking")))
    assert "Cross-IMPs, summed and not divided, shown as the mean for a board" in page
    card = text_of(client.get(night.url("scorecard", "1")))
    assert "+12 IMPs on 2 boards, which is +6 IMPs a board." in card


def test_a_form_without_the_choices_leaves_them_alone():
    rules = Rules(method=Method.BUTLER, datum_drops=0, fixed_imp_averages=True, abf_weight=2.5)
    form = RulesForm({"preset": "own"}, rules)
    assert form.is_valid()
    assert form.rules() == rules


def test_an_old_session_can_be_brought_up_to_date(as_scorer, night):
    assert "factor_imp_penalties" not in as_scorer.get(night.url("session-details")).text
    with editing(night) as edit:
        edit.session.stored_rules = {"method": "cross-imps"}
        edit.session.save()
    assert "factor_imp_penalties" in as_scorer.get(night.url("session-details")).text
    answers = {"factor_imp_penalties": "False", "fixed_imp_averages": "False"}
    as_scorer.post(night.url("session-details"), DETAILS | answers)
    night.refresh_from_db()
    assert night.rules == Rules(method=Method.CROSS_IMPS)


def test_an_old_sessions_details_sent_as_they_are_change_nothing(as_scorer, night):
    with editing(night) as edit:
        edit.session.stored_rules = {"method": "cross-imps"}
        edit.session.save()
    changes = night.changes.count()
    assert open_form(as_scorer, night.url("session-details")).send().status_code == 302
    assert night.changes.count() == changes


def test_the_abfs_grade_is_named(as_scorer, client, night):
    as_scorer.post(
        night.url("session-details"), DETAILS | {"masterpoints": "abf", "abf_weight": "2.5"}
    )
    awards = client.get(night.url("ranking"), {"view": "masterpoints"})
    assert "ABF scale with a grade weight of 2.5" in text_of(awards)


@pytest.mark.parametrize(
    "answer", [{"datum_drops": "21"}, {"abf_weight": "0"}, {"abf_weight": "1.23456"}]
)
def test_an_amount_out_of_range_is_refused(answer):
    assert RulesForm({"preset": "standard"} | answer, Rules()).errors.keys() == answer.keys()


@pytest.mark.parametrize(
    ("flags", "points"),
    [
        ("--method cross-imps --cross-imps scores", 4),
        ("--method cross-imps --imps-per-board", 3),
        ("--method butler --butler-drops 0", 5),
        ("--method butler --butler-datum median", 6),
    ],
)
def test_the_choices_as_flags(tmp_path, capsys, flags, points):
    (file := tmp_path / "night.csv").write_text(TWO_BOARDS)
    main(["score", str(file), "--json", *flags.split()])
    pairs = json.loads(capsys.readouterr().out)["pairs"]
    assert next(pair["points"] for pair in pairs if pair["id"] == "1") == points
