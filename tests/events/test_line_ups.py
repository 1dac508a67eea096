"""Who sat each way for a team. In `start_whist`, 1 v 3 is boards 3-4 in rounds 1 and 4."""

import pytest

from scoring.actions.attendance import leave_early
from scoring.actions.events.line_ups import set_line_up
from scoring.actions.repairs import Reach, swap_direction
from scoring.actions.travellers import TypedLine, save_line
from scoring.actions.undo import undo
from scoring.bridge.night import Missed
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Event
from scoring.bridge.seats import Side
from scoring.queries.events.line_ups import Turn
from scoring.queries.history import entries_of
from scoring.queries.results import results_of
from tests.cast import import_text
from tests.events.nights import (
    draw_next_round,
    enter,
    name_everybody,
    play_round,
    row_of,
    start_swiss_teams,
    start_whist,
)
from tests.page_forms import open_form

RESERVE_IN = {"place_2": "out", "place_5": "NS"}


@pytest.fixture
def teams(club):
    name_everybody(session := start_whist(club), each=5)
    return session


def line_up(session, rounds, ns, ew, team=1):
    turns = [each if isinstance(each, Turn) else Turn(each) for each in rounds]
    set_line_up(session.entrants.get(number=team), None, turns, {Side.NS: ns, Side.EW: ew})


def form_for(client, session, round_):
    team = session.entrants.get(number=1)
    return open_form(client, f"{session.url('line-ups')}?team={team.pk}&round={round_}")


def north_souths(session):
    rows = session.rows.filter(ns__plays_for="1").order_by("round")
    return [each for _, each in rows.values_list("round", "ns__line_up").distinct()]


def pairs_of(session):
    return sorted(session.pairs.filter(plays_for="1").values_list("line_up", flat=True))


def test_a_reserve_joins_the_side_list_and_no_team_moves(teams, as_scorer):
    for number in range(1, 5):
        play_round(teams, number)
    standings = list(teams.standings.values_list("entrant", "total", "place"))
    form_for(as_scorer, teams, 2).send(**RESERVE_IN)
    assert north_souths(teams) == ["1-2", "1-5", "1-5", "1-5"]
    results = results_of(teams)
    boards = {results.facts.pair_by_key[s.pair].names: s.boards for s in results.side_list}
    assert (boards["Ann Abbot & Bob Abbot"], boards["Ann Abbot & Eve Abbot"]) == (2, 6)
    assert list(teams.standings.values_list("entrant", "total", "place")) == standings
    assert not teams.rows.filter(meeting=None).exists()


def test_one_round_alone_and_back_leaves_no_idle_pair(teams, as_scorer):
    form_for(as_scorer, teams, 2).send(**RESERVE_IN, onwards="")
    assert north_souths(teams) == ["1-2", "1-5", "1-2", "1-2"]
    (entry,) = entries_of(teams, [teams.changes.latest("revision")])
    assert entry.details[-1].words.endswith("North-South players 1 and 2 → players 1 and 5")
    line_up(teams, [2], (1, 2), (3, 4))
    assert pairs_of(teams) == ["1-2", "3-4"]


def test_the_whole_night_changes_no_line(teams):
    line_up(teams, [1, 2, 3, 4], (1, 5), (3, 4))
    assert pairs_of(teams) == ["1-5", "3-4"]
    assert [*teams.changes.latest("revision").after] == ["pair"]


def test_pairs_may_change_ends_but_a_board_seen_twice_is_pointed_out(teams, as_scorer):
    for ns in (1, 3):
        enter(teams, 3, ns, "420")
    line_up(teams, [4], (3, 4), (1, 2))
    assert north_souths(teams) == ["1-2", "1-2", "1-2", "3-4"]
    page = as_scorer.get(teams.url("line-ups")).text
    assert "Ann Abbot is down to play boards 3 and 4 at both tables" in page


def test_an_undo_keeps_later_results(teams):
    line_up(teams, [1], (1, 5), (3, 4))
    revision = teams.changes.latest("revision").revision
    enter(teams, 3, 1, "420")
    undo(teams, None, revision)
    assert (pairs_of(teams), row_of(teams, 3, 1).score) == (["1-2", "3-4"], 420)
    assert teams.rows.count() == 40


def test_repairs_stay_with_the_seats(teams):
    swap_direction(enter(teams, 3, 1, "420"), None, Reach.BOARD)
    leave_early(teams.entrants.get(number=1), None, 4, Missed.PLUS)
    ruled = set(teams.rows.exclude(ruling_reason="").values_list("pk", flat=True))
    line_up(teams, [1, 4], (1, 5), (2, 3))
    assert teams.rows.get(score=420).ew.line_up == "1-5"
    assert set(teams.rows.exclude(ruling_reason="").values_list("pk", flat=True)) == ruled


def test_a_swiss_draws_on_with_the_latest_line_up(club):
    draw_next_round(session := start_swiss_teams(club))
    line_up(session, [2], (1, 5), (3, 4))
    draw_next_round(session)
    assert north_souths(session) == ["1-2", "1-5", "1-5"]


def test_a_file_with_no_rounds_goes_by_opponent(club, as_scorer):
    table = "board,ns,ew,ns_score\n1,1,2,420\n1,2,1,450\n2,1,3,110\n2,3,1,140\n"
    session = import_text(club, table, event=Event.TEAMS, vp="none")
    seats = {"place_1": "NS", "place_3": "NS", "place_2": "EW", "place_4": "EW"}
    form_for(as_scorer, session, "v3").send(**seats)
    assert pairs_of(session) == ["", "", "1-3", "2-4"]
    assert (row_of(session, 2, 1).ns.line_up, row_of(session, 2, 3).ew.line_up) == ("1-3", "2-4")
    form_for(as_scorer, session, "v2").send(**seats)
    assert pairs_of(session) == ["1-3", "2-4"]


def test_a_line_typed_after_a_line_up_makes_no_twin_pair(club):
    table = "board,ns,ew,ns_score\n1,2,3,420\n1,3,2,450\n"
    session = import_text(club, table, event=Event.TEAMS, vp="none")
    section, board = session.sections.get(), session.boards.get()
    save_line(section, board, None, TypedLine("1", "4", "420"))
    line_up(session, [Turn(opponent=4)], (3, 4), (1, 2))
    save_line(section, board, None, TypedLine("4", "1", "420"))
    assert pairs_of(session) == ["3-4"]


def test_a_wrong_or_stale_line_up_is_refused(teams, as_scorer):
    form = form_for(as_scorer, teams, 1)
    assert "Put two players North-South" in form.send(place_5="NS").text
    line_up(teams, [3], (1, 2), (3, 5))
    assert "changed while you had the page open" in form.send(**RESERVE_IN).text
    with pytest.raises(Refusal, match="does not play in that round"):
        line_up(teams, [9], (1, 2), (3, 5))
    assert north_souths(teams) == ["1-2"] * 4
