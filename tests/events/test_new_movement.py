from scoring.actions.attendance import leave_early
from scoring.actions.events.line_ups import set_line_up
from scoring.actions.undo import undo
from scoring.bridge.night import Missed
from scoring.bridge.seats import Side
from scoring.queries.events.line_ups import Turn
from scoring.queries.results import results_of
from tests.desk import decide
from tests.events.nights import (
    enter,
    name_everybody,
    row_of,
    start_individual,
    start_round_robin,
    start_whist,
)
from tests.pages import text_of

WHIST = {"movement": "whist", "entrants": 5, "boards_per_round": 2}


def change(client, session, **answers):
    return decide(client, session.url("change-movement", "A"), **answers)


def test_a_whist_cut_short_keeps_its_scores_and_line_ups_and_completes_its_matches(
    club, as_director
):
    session = start_whist(club, vp="none")
    name_everybody(session, each=5)
    team = session.entrants.get(number=1)
    set_line_up(team, None, [Turn(1)], {Side.NS: (1, 5), Side.EW: (3, 4)})
    enter(session, 3, 1, "-140")
    enter(session, 4, 1, "620")
    before = results_of(session).facts
    change(as_director, session, **WHIST, rounds=2)
    assert (row_of(session, 3, 1).ns.line_up, row_of(session, 3, 3).round) == ("1-5", 2)
    assert (session.rows.count(), session.rows.filter(meeting=None).count()) == (20, 0)
    enter(session, 3, 3, "-500")
    enter(session, 4, 3, "620")
    assert results_of(session).match_by_id["1-1v3"].points == (8, -8)
    for revision in session.changes.order_by("-revision").values_list("revision", flat=True)[:3]:
        undo(session, None, revision)
    assert results_of(session).facts == before


def test_teams_can_come_and_go_before_play_and_keep_their_names(club, as_director):
    session = start_round_robin(club, teams=6)
    name_everybody(session)
    shown = change(as_director, session, movement="round-robin", entrants=5, boards_per_round=1)
    assert "Dan Fordis removed" in text_of(shown)
    assert len(results_of(session).matches) == 10
    change(as_director, session, **WHIST | {"entrants": 7})
    results = results_of(session)
    assert len(results.matches) == 21
    assert [len(team.players) for team in results.facts.entrants] == [4, 4, 4, 4, 4, 0, 0]


def test_an_individual_takes_another_player(club, as_director):
    session = start_individual(club)
    name_everybody(session, each=1)
    change(as_director, session, entrants=9, boards_per_round=1)
    facts = results_of(session).facts
    assert [each.names for each in facts.entrants][-2:] == ["Ann Hill", ""]
    assert (len(facts.lines), len(facts.pairs)) == (18, 36)


def test_a_movement_that_would_lose_a_score_or_an_absence_is_refused(club, as_director):
    session = start_whist(club)
    enter(session, 3, 1, "-140")
    address = session.url("change-movement", "A")
    words = text_of(as_director.post(address, WHIST | {"boards_per_round": 3}))
    assert "Board 3, 1 v 3 has a score, and this movement has no such table" in words
    assert "even number of rounds" in text_of(as_director.post(address, WHIST | {"rounds": 3}))
    leave_early(session.entrants.first(), None, 3, Missed.SIT_OUT)
    assert "Take them back on the desk first" in text_of(as_director.post(address, WHIST))
