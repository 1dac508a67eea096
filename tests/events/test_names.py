"""Naming, adding, renumbering and removing teams and individuals."""

import datetime
from fractions import Fraction

import pytest
from django.contrib.messages import get_messages

from scoring.actions.attendance import leave_early
from scoring.actions.events.entrants import remove_entrant, save_entrant
from scoring.actions.pairs import remove_pair, save_pair
from scoring.actions.undo import undo
from scoring.bridge.night import Missed
from scoring.bridge.refusal import Refusal
from scoring.models import Entrant
from scoring.queries.names.places import Place, players_by_place
from tests.events.nights import (
    draw_next_round,
    enter,
    name_everybody,
    play_round,
    start_individual,
    start_swiss_pairs,
    start_swiss_teams,
    start_whist,
)
from tests.page_forms import open_form


def entrant(session, number):
    return session.entrants.get(number=number)


def box(session, number, place=1):
    return f"player_{entrant(session, number).pk}_{place}"


def names_form(client, session):
    return open_form(client, session.url("names"), "Save names")


def named(session):
    return {at: player.name for at, player in players_by_place(session.pk).items()}


def said(response):
    return " ".join(map(str, get_messages(response.wsgi_request)))


def fixtures(session):
    return {(each.round, each.first, each.second) for each in session.fixtures.all()}


def undo_last(session):
    undo(session, None, session.changes.latest("revision").revision)


def test_a_team_is_named_in_one_change(club, as_scorer):
    session, club_has = start_whist(club), club.players.create(name="Ann Cole")
    newcomer = {box(session, 3, 8): "Jo Lee", f"new-{box(session, 3, 8)}": "new:Jo Lee"}
    typed = {box(session, 3): "ann cole", f"name_{entrant(session, 3).pk}": " The  Aces"}
    response = names_form(as_scorer, session).send("Save names", **typed, **newcomer)
    assert "Names saved. New to the club: Jo Lee." in said(response)
    assert named(session) == {Place(3, 1): club_has.name, Place(3, 8): "Jo Lee"}
    assert entrant(session, 3).name == "The Aces"
    undo_last(session)
    assert (named(session), entrant(session, 3).name) == ({}, "")


@pytest.mark.parametrize(
    ("start", "each", "words"),
    [(start_whist, 4, "is already in team 3."), (start_individual, 1, "is already player 3.")],
)
def test_a_player_has_one_place_but_may_move(club, as_scorer, start, each, words):
    name_everybody(session := start(club), each)
    form, moved = names_form(as_scorer, session), {box(session, 1): "Ann Cole"}
    assert f"Ann Cole {words}" in form.send("Save names", **moved).text
    form.send("Save names", **moved, **{box(session, 3): "Ann Abbot"})
    assert (named(session)[1, 1], named(session)[3, 1]) == ("Ann Cole", "Ann Abbot")


def test_two_scorers_name_teams_at_once(club, as_scorer):
    session = start_whist(club)
    for name in ("Ann Cole", "Bob Dunn"):
        club.players.create(name=name)
    first, second, third = (names_form(as_scorer, session) for _ in range(3))
    team = f"name_{entrant(session, 1).pk}"
    first.send("Save names", **{box(session, 1): "Ann Cole", team: "Aces"})
    second.send("Save names", **{box(session, 2): "Bob Dunn"})
    assert named(session) == {(1, 1): "Ann Cole", (2, 1): "Bob Dunn"}
    assert "has just made this “Aces”" in third.send("Save names", **{team: "Kings"}).text
    assert entrant(session, 1).name == "Aces"


def test_last_weeks_teams_fill_the_empty_numbers(club, as_scorer):
    name_everybody(earlier := start_whist(club, teams=7), each=5)
    earlier.date -= datetime.timedelta(7)
    earlier.save()
    (team := entrant(earlier, 2)).name = "Bakers"
    team.save()
    form = names_form(as_scorer, session := start_whist(club))
    response = form.send("Same teams as last week", **{box(session, 1): "Bob Cole"})
    assert "Filled in 4 teams" in said(response)
    assert "no room for Ann Ford, Ann Gray. Still to name: team 1." in said(response)
    assert [named(session)[number, 5] for number in (2, 3, 4)] == [
        "Eve Baker",
        "Eve Abbot",
        "Eve Dunn",
    ]
    assert entrant(session, 2).name == "Bakers"


def test_a_renumbered_team_keeps_its_lines_matches_and_absence(club, as_scorer):
    play_round(session := start_swiss_teams(club, teams=4), 1)
    draw_next_round(session)
    leave_early(team := entrant(session, 2), None, 2, Missed.PLUS)
    before, totals = fixtures(session), dict(session.standings.values_list("entrant", "total"))
    form = open_form(as_scorer, session.url("edit-entrant", team.pk))
    assert "There is a team 3 already." in form.send(number=3).text
    form.send(number=9)
    assert (1, 1, 9) in fixtures(session)
    assert dict(session.standings.values_list("entrant", "total")) == totals
    assert {*session.rows.values_list("ruling_reason", flat=True)} == {"", "Team 9 had left."}
    undo_last(session)
    assert fixtures(session) == before


def test_a_renumbering_is_not_undone_under_a_later_draw(club):
    session = start_swiss_teams(club, teams=4)
    (team := entrant(session, 2)).number = 9
    save_entrant(team, None)
    renumbered = session.changes.latest("revision").revision
    draw_next_round(session)
    with pytest.raises(Refusal, match="Later work depends on team 9"):
        undo(session, None, renumbered)


def test_a_carry_over_is_added_to_the_total(club, as_scorer):
    session = start_whist(club, vp="none")
    for board, ns, text in [(3, 1, "-140"), (3, 3, "-500"), (4, 1, "620"), (4, 3, "620")]:
        enter(session, board, ns, text)
    team = entrant(session, 1)
    open_form(as_scorer, session.url("edit-entrant", team.pk)).send(carry_over="-2.5")
    assert session.standings.get(entrant=team).total == 8 - Fraction(5, 2)


def test_a_removed_team_takes_its_lines_and_comes_back_with_an_undo(club, as_scorer):
    name_everybody(session := start_whist(club))
    enter(session, 3, 1, "420")
    form = open_form(as_scorer, session.url("remove-entrant", entrant(session, 3).pk))
    form.send()
    assert (session.rows.count(), session.pairs.count(), len(named(session))) == (24, 8, 16)
    undo_last(session)
    assert (session.rows.count(), session.pairs.count(), len(named(session))) == (40, 10, 20)


def test_a_swiss_team_leaves_a_bye_and_a_newcomer_joins_the_next_draw(club, as_scorer):
    session = start_swiss_teams(club, teams=4)
    remove_entrant(entrant(session, 4), None)
    assert fixtures(session) == {(1, 1, 2), (1, 3, None)}
    open_form(as_scorer, session.url("new-entrant")).send()
    draw_next_round(session)
    assert {row.round for row in session.rows.filter(ns__plays_for="4")} == {2}


def test_a_swiss_pairs_fixtures_follow_it(club):
    session = start_swiss_pairs(club, pairs=4)
    (pair := session.pairs.get(number=2)).number = 7
    save_pair(pair, None)
    assert fixtures(session) == {(1, 1, 7), (1, 3, 4)}
    remove_pair(session.pairs.get(number=1), None)
    assert fixtures(session) == {(1, 7, None), (1, 3, 4)}
    undo_last(session)
    assert (fixtures(session), session.rows.count()) == ({(1, 1, 7), (1, 3, 4)}, 4)


def test_what_makes_no_sense_is_refused(club, as_scorer):
    teams, individual, pairs = start_whist(club), start_individual(club), start_swiss_pairs(club)
    for address, words in {
        teams.url("new-entrant"): "no seats for another team",
        teams.url("new-pair"): "has no pairs of its own",
        teams.url("remove-pair", teams.pairs.first().pk): "has no pairs of its own",
        individual.url("remove-entrant", entrant(individual, 1).pk): "three others share",
        individual.url("line-ups"): "has no teams to line up",
        pairs.url("new-entrant"): "has no teams or individuals",
    }.items():
        assert words in as_scorer.post(address, {"number": 20}, follow=True).text
    with pytest.raises(Refusal, match="no seats for another team"):
        save_entrant(Entrant(session=teams, section=teams.sections.get(), number=6), None)
    with pytest.raises(Refusal, match="renumber or remove a team"):
        remove_pair(teams.pairs.first(), None)
    with pytest.raises(Refusal, match="three others share"):
        remove_entrant(entrant(individual, 1), None)
