"""Sections in files that cannot say how they were grouped."""

import json
import re

import pytest

from scoring.bridge.engine import score_session
from scoring.formats.reading import read_session
from scoring.formats.writing import EXPORTS
from tests.bridge.sessions import scored
from tests.bridge.test_section_groups import BOARD
from tests.formats.test_parts import PBN

# On the one board A has 420 and 450, B 480 and 170, and C -50, -100 and 140.
NS_SCORES = {"A": [420, 450], "B": [480, 170], "C": [-50, -100, 140]}
ONE_FIELD = {"A": [66.67, 83.33], "B": [100, 50], "C": [16.67, 0, 33.33]}
APART = {"A": [0, 100], "B": [100, 0], "C": [50, 0, 100]}
BESIDE_C = {"A": [33.33, 66.67], "B": [100, 0], "C": [50, 0, 100]}


def usebio(percentages, places=None):
    def section(letter):
        pairs = "".join(
            f"<PAIR><PAIR_NUMBER>{table}{side}</PAIR_NUMBER><PERCENTAGE>{figure:.2f}</PERCENTAGE>"
            f"<PLACE>{places[letter][table - 1] if places and side == 'NS' else ''}</PLACE></PAIR>"
            for table, percent in enumerate(percentages[letter], 1)
            for side, figure in (("NS", percent), ("EW", 100 - percent))
        )
        lines = "".join(
            f"<TRAVELLER_LINE><NS_PAIR_NUMBER>{table}NS</NS_PAIR_NUMBER><SCORE>{score}</SCORE>"
            f"<EW_PAIR_NUMBER>{table}EW</EW_PAIR_NUMBER></TRAVELLER_LINE>"
            for table, score in enumerate(NS_SCORES[letter], 1)
        )
        return (
            f'<SECTION SECTION_ID="{letter}"><PARTICIPANTS>{pairs}</PARTICIPANTS>'
            f"<BOARD><BOARD_NUMBER>1</BOARD_NUMBER>{lines}</BOARD></SECTION>"
        )

    text = f'<USEBIO><EVENT EVENT_TYPE="MP_PAIRS">{"".join(map(section, "ABC"))}</EVENT></USEBIO>'
    return read_session(text.encode(), "night.xml")


@pytest.mark.parametrize(
    ("percentages", "fields", "first_list"),
    [(ONE_FIELD, "", "NS"), (APART, "A/B/C", "A NS"), (BESIDE_C, "A+B/C", "A+B NS")],
)
def test_usebio_sections_are_grouped_as_their_figures_show(percentages, fields, first_list):
    reading = usebio(percentages)
    assert reading.facts.rules.scoring_groups == fields
    assert reading.proof.differences == ()
    assert next(iter(score_session(reading.facts).lists)) == first_list


def test_figures_that_fit_no_grouping_leave_one_field():
    assert len(usebio({"A": [10, 20], "B": [30, 40], "C": [45, 55, 65]}).facts.fields) == 1


def test_the_places_show_fields_that_were_ranked_together():
    reading = usebio(BESIDE_C, {"A": [5, 3], "B": [1, 6], "C": [4, 6, 1]})
    assert list(score_session(reading.facts).lists) == ["NS", "EW"]


def test_pbn_sections_that_were_scored_apart():
    def section(letter):
        return PBN.replace("[Board", f'[Section "{letter}"]\n[Board') + "\n"

    reading = read_session((section("A") + section("B")).encode(), "night.pbn")
    assert reading.facts.rules.scoring_groups == "A/B"
    assert reading.proof.differences == ()


@pytest.mark.parametrize("kind", EXPORTS)
def test_exports_keep_the_groups(kind):
    groups = {"scoring_groups": "A+C/B", "ranking_groups": "A+B/C", "one_list_sections": "C"}
    results = scored(BOARD, winners=2, **groups)
    written = EXPORTS[kind].write(results, "Riverside")
    assert score_session(read_session(written.data, "back").facts).standings == results.standings
    said = re.search("groups of sections|scored together", " ".join(written.notes))
    assert bool(said) == (kind in ("usebio", "pbn"))


def test_json_without_rules_is_ranked_as_its_lists_say():
    results = scored(BOARD, winners=2, ranking_groups="A+B/C")
    values = json.loads(EXPORTS["json"].write(results, "").data)
    del values["rules"]
    facts = read_session(json.dumps(values).encode(), "night.json").facts
    assert list(score_session(facts).lists) == ["A+B NS", "A+B EW", "C NS", "C EW"]
