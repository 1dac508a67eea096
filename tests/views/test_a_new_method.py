"""A method is one file in `bridge/methods` and one line in `Method`. This adds only those."""

import sys
from fractions import Fraction
from types import SimpleNamespace

import pytest

from scoring.bridge.board_scoring import Values
from scoring.bridge.methods.base import Scoring
from scoring.bridge.rules import Method
from scoring.queries.results import results_of
from tests.cast import import_text
from tests.pages import text_of

# The means are 300 and -50.
NIGHT = """board,ns,ew,score
1,1,4,620
1,2,5,170
1,3,6,110
2,1,5,-100
2,2,6,-140
2,3,4,90
"""


class AggregateScoring(Scoring):
    words = "Aggregate"
    unit = "aces"
    heading = short_heading = score_heading = figure_heading = "Aces"

    def value(self, among, other_groups, most):
        mean = Fraction(sum(score * times for score, times in among.counts.items()), among.size)
        return Values(among, {score: score - mean for score in among.counts})

    def explain_score(self, score, working, others):
        points = self.value(working.comparison, (), 0).points[score]
        return points, f"The {score} is {points} from the mean"


@pytest.fixture
def session(club, monkeypatch):
    the_file = SimpleNamespace(AggregateScoring=AggregateScoring)
    monkeypatch.setitem(sys.modules, "scoring.bridge.methods.aggregate", the_file)
    the_line = str.__new__(Method, "aggregate")  # AGGREGATE = "aggregate"
    the_line._name_, the_line._value_ = "AGGREGATE", "aggregate"
    monkeypatch.setitem(Method._value2member_map_, "aggregate", the_line)
    return import_text(club, NIGHT, method=Method("aggregate"))


def test_it_is_scored_and_ranked(session):
    totals = [(each.pair.number, each.total) for each in results_of(session).standings]
    assert totals == [(6, 280), (1, 270), (5, 180), (3, -50), (2, -220), (4, -460)]


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("", "Boards Aces"),
        ("", "Aggregate, boards not rounded"),
        ("recap/", "320 −50 +270"),
        ("boards/1/", "NS Aces EW Aces"),
        ("pairs/1/", "+270 aces on 2 boards"),
        ("pairs/1/", "Board 1: +320 aces"),
        ("pairs/1/why/", "On 2 boards this pair scored +270 aces."),
        ("pairs/1/why/1/", "The 620 is 320 from the mean."),
        ("enter/1/", "Score Aces"),
    ],
)
def test_it_is_shown_and_explained_in_its_own_words(client, director, session, page, words):
    client.force_login(director)
    text = text_of(client.get(session.get_absolute_url() + page))
    assert words in text
    assert "IMP" not in text


@pytest.mark.parametrize(("kind", "name"), [("pbn", "PBN"), ("usebio", "USEBIO")])
def test_a_format_with_no_name_for_it_says_so(client, session, kind, name):
    answer = client.get(session.url("export", kind))
    assert answer.text == f"{name} has no name for scoring by Aggregate."
