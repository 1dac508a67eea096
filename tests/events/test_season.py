"""Teams, Swiss and individuals in a player's record, on ladders and in masterpoint totals."""

import datetime
from fractions import Fraction

import pytest

from scoring.actions.handicaps import rework_handicaps
from scoring.actions.sessions import publish
from scoring.bridge.facts import PairPenalty
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Scheme
from scoring.models import Ladder
from scoring.models.event_facts import new_penalty
from scoring.queries.ladders import ladder_table, scores_of
from scoring.queries.masterpoint_totals import masterpoint_totals
from scoring.queries.player_record import player_record
from tests.events.nights import (
    enter,
    name_everybody,
    start_individual,
    start_round_robin,
)

YEAR = {"first_date": datetime.date(2021, 1, 1), "last_date": datetime.date(2021, 12, 31)}


def head_to_head(club, **rules):
    """Team 1 wins by 8 IMPs to 0."""
    session = start_round_robin(club, teams=2, boards_per_round=1, **rules)
    name_everybody(session)
    enter(session, 1, 1, "-140")
    enter(session, 1, 2, "-500")
    publish(session, None)
    return session


@pytest.fixture
def teams(club):
    """On this table, 8 IMPs is 15 victory points to 5."""
    return head_to_head(club, vp="0,1,2,4,6,8,10,13,16,20", match_win_award=10)


@pytest.fixture
def individual(club):
    """Players 8, 1, 4 and 3 have a top, and the others a bottom."""
    session = start_individual(club)
    name_everybody(session, each=1)
    enter(session, 1, "8-1", "420")
    enter(session, 1, "2-6", "-50")
    publish(session, None)
    return session


def averages(club, **recipe):
    table = ladder_table(Ladder.objects.create(club=club, name="Year", **YEAR, **recipe))
    return {row.names: row.rung.average for row in table.rows}


def test_a_ladder_of_matches_gives_every_player_the_teams_share(club, teams):
    found = averages(club, counts="matches")
    assert len(found) == 8
    assert (found["Dan Abbot"], found["Ann Baker"]) == (75, 25)


def test_a_ladder_of_partnerships_goes_by_the_line_ups(club, teams):
    assert averages(club, counts="matches", by="partnership") == {
        "Ann Abbot & Bob Abbot": 75,
        "Cat Abbot & Dan Abbot": 75,
        "Ann Baker & Bob Baker": 25,
        "Cat Baker & Dan Baker": 25,
    }


def test_a_penalty_comes_off_the_share(club, teams):
    new_penalty(teams.entrants.get(number=1), PairPenalty(victory_points=Fraction(1))).save()
    assert averages(club, counts="matches")["Ann Abbot"] == 70


def test_net_imps_are_no_share(club):
    head_to_head(club, vp="none")
    assert averages(club, counts="matches") == {}


def test_a_ladder_of_percentages_leaves_out_matches(club, teams):
    assert averages(club) == {}


def test_an_individual_counts_for_players_and_not_for_partnerships(club, individual):
    found = averages(club)
    assert (found["Ann Hill"], found["Ann Baker"]) == (100, 0)
    assert averages(club, by="partnership") == {}


def test_a_ladder_score_leads_to_the_teams_page(club, teams):
    ladder = Ladder.objects.create(club=club, name="Year", counts="matches", **YEAR)
    (score,) = scores_of(frozenset([club.players.get(name="Cat Baker").pk]), ladder)
    assert (score.figure, score.url) == ("25.00", teams.url("scorecard", "2"))


def test_a_ladder_of_matches_refuses_handicaps(club, as_director):
    recipe = {"name": "Year", "by": "player", "counts": "matches", "with_handicap": "on", **YEAR}
    page = as_director.post(f"{club.get_absolute_url()}ladders/new/", recipe)
    assert "Matches have no handicaps" in page.text
    assert not club.ladders.exists()


def test_a_record_names_the_partner_in_the_team(club, teams):
    (outing,) = player_record(club.players.get(name="Cat Abbot")).outings
    assert (outing.partner.name, outing.result.place, outing.result.total) == ("Dan Abbot", 1, 15)


def test_every_player_of_a_team_gets_its_award(club, teams):
    totals = masterpoint_totals(club, None, None)[Scheme.NONE]
    assert {each.player.name: each.total for each in totals} == {
        f"{name} Abbot": "10" for name in ("Ann", "Bob", "Cat", "Dan")
    }


def test_my_result_names_my_team_mates(club, teams, client):
    player = club.players.get(name="Bob Abbot")
    page = client.get(f"{club.get_absolute_url()}players/{player.pk}/latest/").text
    assert "with Ann Abbot, Cat Abbot and Dan Abbot" in page
    assert "15 VPs" in page


def test_the_clubs_page_withholds_a_hidden_name_in_a_teams(club, teams, client):
    team = teams.entrants.get(number=1)
    team.name = "Ann Abbot’s Aces"
    team.save()
    assert "Ann Abbot’s Aces" in client.get(club.get_absolute_url()).text
    club.players.filter(name="Ann Abbot").update(hidden=True)
    page = client.get(club.get_absolute_url()).text
    assert "Ann Abbot" not in page
    assert "2 teams" in page


def test_an_individual_takes_no_handicaps(club, individual):
    club.uses_handicaps = True
    club.save()
    with pytest.raises(Refusal, match="Handicaps are for pairs sessions"):
        rework_handicaps(individual, None)
