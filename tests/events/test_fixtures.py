import pytest

from scoring.actions.events.fixtures import fixture_of
from scoring.bridge.facts import entrant_key
from scoring.bridge.rules import Event
from scoring.models import editing
from scoring.queries.results import results_of
from tests.cast import import_text
from tests.events.nights import start_whist

pytestmark = pytest.mark.django_db

MET_TWICE = """round,board,ns,ew,ns_score
1,1,1,2,420
1,1,2,1,170
2,2,1,3,110
2,2,3,1,110
3,3,2,1,400
3,3,1,2,-50
"""


def fixture(session, round, *sides):
    with editing(session):
        return fixture_of(session, round, [entrant_key(number) for number in sides])


def test_a_match_has_one_fixture_whichever_way_it_is_asked_for(club):
    session = start_whist(club)
    before = set(results_of(session).matches)
    made = fixture(session, 4, 3, 1)
    assert (made.round, made.first, made.second) == (1, 1, 3)
    assert fixture(session, 1, 1, 3) == fixture(session, 4, 1, 3) == made
    assert session.fixtures.count() == 1
    assert set(results_of(session).matches) == before


def test_teams_that_meet_twice_still_play_two_matches(club):
    session = import_text(club, MET_TWICE, event=Event.TEAMS)
    before = set(results_of(session).matches)
    assert fixture(session, 3, 1, 2).round == 3
    assert set(results_of(session).matches) == before
    assert len(before) == 3
