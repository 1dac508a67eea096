from dataclasses import replace
from fractions import Fraction

import pytest

from scoring.actions.importing import import_session
from scoring.actions.sections import add_section
from scoring.actions.sessions import change_details
from scoring.actions.undo import undo
from scoring.bridge.facts import Fixture, entrant_key
from scoring.bridge.movements.mitchell import mitchell
from scoring.bridge.movements.teams.seating import whist
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Event, Rules
from scoring.queries.results import results_of
from tests.events.nights import (
    enter,
    import_swiss_teams,
    name_everybody,
    start,
    start_individual,
    start_whist,
)


def totals(session):
    return {s.entrant.number: s.total for s in session.standings.exclude(place=None)}


@pytest.fixture
def teams(club):
    """Team 1 gains 8 IMPs on board 3 against team 3, and board 4 lacks its second table."""
    session = start_whist(club, vp="none")
    for board, ns, text in [(3, 1, "-140"), (3, 3, "-500"), (4, 1, "620")]:
        enter(session, board, ns, text)
    return session


def test_a_match_is_ranked_when_its_last_result_is_saved(teams):
    assert totals(teams) == {}
    enter(teams, 4, 3, "620")
    assert totals(teams) == {1: 8, 3: -8}


def test_an_undo_takes_the_match_back(teams):
    enter(teams, 4, 3, "620")
    undo(teams, None, teams.changes.latest("revision").revision)
    assert totals(teams) == {}


def test_a_team_starts_with_its_first_two_players_north_south(teams):
    name_everybody(teams)
    names = {pair.tag: pair.names for pair in results_of(teams).facts.pairs}
    assert names["3-1-2"] == "Ann Cole & Bob Cole"
    assert names["3-3-4"] == "Cat Cole & Dan Cole"


def test_an_empty_place_does_not_move_the_line_ups(teams):
    name_everybody(teams)
    teams.entrant_players.get(entrant__number=3, place=2).delete()
    facts = results_of(teams).facts
    assert {pair.tag: pair.names for pair in facts.pairs}["3-1-2"] == "Ann Cole"
    assert facts.entrant_by_key[entrant_key(3)].names == "Ann Cole, Cat Cole, Dan Cole"


def test_each_individual_takes_their_sides_points(club):
    session = start_individual(club)
    enter(session, 1, "8-1", "420")
    enter(session, 1, "2-6", "-50")
    assert totals(session) == {8: 2, 1: 2, 4: 2, 3: 2, 5: 0, 7: 0, 2: 0, 6: 0}


def test_a_pairs_standing_has_the_pairs_id_beside_a_teams(teams, howell):
    pairs = list(howell.pairs.all())
    assert [howell.standings.get(pk=pair.pk).pair for pair in pairs] == pairs
    assert teams.standings.count() == 5


def test_an_imported_swiss_is_ranked(club):
    assert totals(import_swiss_teams(club, vp="none")) == {3: 10, 1: 2, 2: -2, 4: -10}


def test_fixtures_are_stored_whole(club):
    one, two, three, four = map(entrant_key, range(1, 5))
    fixtures = (
        Fixture(2, (three, one), 8, imps=(Fraction(0), Fraction(31)), carry_over=Fraction(-3, 2)),
        Fixture(2, (two, four), 8, at_fault=(four,)),
        Fixture(3, (one, four), 4, points=(Fraction(7), Fraction(3)), is_half=True, at_fault=()),
        Fixture(3, (two,)),
    )
    facts = replace(results_of(import_swiss_teams(club)).facts, fixtures=fixtures)
    assert results_of(import_session(club, None, facts)).facts.fixtures == fixtures


def test_a_session_keeps_its_kind_and_one_section(teams):
    with pytest.raises(Refusal, match="This is a teams event"):
        change_details(teams, None, title="Pairs", date=teams.date, rules=Rules())
    with pytest.raises(Refusal, match="Only a pairs session can have sections"):
        add_section(teams, None, whist(5, 4, 2))


@pytest.mark.parametrize("event", [Event.TEAMS, Event.INDIVIDUAL])
def test_a_pairs_movement_is_refused(club, event):
    with pytest.raises(Refusal, match="is not a movement for"):
        start(club, event, mitchell(5, 5, 2).numbered_on())
