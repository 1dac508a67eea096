import pytest

from scoring.actions.events.fixtures import fixture_of
from scoring.actions.rescoring import is_stale
from scoring.actions.sections import NoMovement
from scoring.bridge.facts import entrant_key
from scoring.bridge.rules import Event
from scoring.models import editing
from scoring.queries.check import check_of
from scoring.queries.steps import steps_of
from tests.cast import import_text
from tests.events.nights import (
    draw_next_round,
    enter,
    name_everybody,
    play_round,
    start,
    start_individual,
    start_round_robin,
    start_swiss_pairs,
    start_swiss_teams,
    start_whist,
)
from tests.page_forms import open_form

pytestmark = pytest.mark.django_db


def doubted(club, lines, event=Event.TEAMS):
    session = import_text(club, "round,board,ns,ew,ns_score\n" + lines, event=event)
    return [each.subject for each in check_of(session).open if "names" not in each.subject]


def test_a_board_at_one_table_leaves_its_match_in_doubt(club, as_scorer):
    session = start_round_robin(club, 2, 2)
    name_everybody(session)
    for board, ns, score in [(1, 1, "420"), (1, 2, "450"), (2, 1, "110")]:
        enter(session, board, ns, score)
    assert [(each.subject, each.reason, each.board) for each in check_of(session).open] == [
        (
            "Round 1, 1 v 2: incomplete, so it has no points",
            "Board 2 has a result at only one table.",
            2,
        ),
        ("Board 2: no result for 2 v 1", "", 2),
    ]
    enter(session, 2, 2, "110")
    assert check_of(session).open == []


def test_the_same_direction_at_both_tables_is_one_doubt(club):
    session = start_round_robin(club, 2, 1)
    name_everybody(session)
    enter(session, 1, 1, "420")
    row = enter(session, 1, 2, "450")
    row.ns, row.ew = row.ew, row.ns
    row.save()
    assert [each.subject for each in check_of(session).open] == [
        "Round 1, 1 v 2: the same way round at both tables on board 1"
    ]


@pytest.mark.parametrize(("other", "is_doubted"), [(-450, True), (-50, False), (980, False)])
def test_a_swing_is_doubted_if_the_other_column_would_be_flat(club, other, is_doubted):
    lines = f"1,1,1,2,420\n1,1,2,1,{other}\n"
    assert bool(doubted(club, lines)) is is_doubted


def test_a_swing_is_named_where_the_room_is_split(club):
    lines = "1,1,1,2,420\n1,1,2,1,-420\n1,1,3,4,420\n1,1,4,3,420\n1,1,5,6,-420\n1,1,6,5,-420\n"
    assert doubted(club, lines) == ["Board 1, 1 v 2: a swing of 13 IMPs"]


def test_a_rematch_is_doubted_and_a_fresh_deal_is_not(club):
    first = "".join(f"1,1,{ns},{ew},420\n" for ns, ew in ["12", "21", "34", "43", "56", "65"])
    second = "2,1,1,2,-420\n2,1,2,1,-420\n"
    assert doubted(club, first + second, Event.SWISS_TEAMS) == [
        "Round 2, 1 v 2: a rematch of round 1"
    ]


@pytest.mark.parametrize(
    ("begin", "names"),
    [
        (start_whist, "Teams 1, 2, 3, 4, 5"),
        (start_swiss_teams, "Teams 1, 2, 3, 4, 5, 6"),
        (start_swiss_pairs, "Pairs 1, 2, 3, 4, 5, 6"),
        (start_individual, "Players 1, 2, 3, 4, 5, 6, 7, 8"),
    ],
)
def test_every_kind_is_checked_and_published(club, as_scorer, begin, names):
    session = begin(club)
    row = session.rows.first()
    enter(session, row.board.number, row.ns.label, "110")
    assert check_of(session).open[-1].subject == f"{names}: names missing"
    noun = names.split()[0].lower()
    assert f"{noun} named" in as_scorer.get(session.url("desk")).text
    open_form(as_scorer, session.url("publish"), "Accept all").send("Accept all")
    session.refresh_from_db()
    assert (session.is_published, check_of(session).open, is_stale(session)) == (True, [], False)


def test_a_void_match_leads_to_its_ruling(club, as_scorer):
    session = start_round_robin(club, 2, 3)
    for board, text in enumerate(["110", "NP", "NP"], 1):
        for team in (1, 2):
            enter(session, board, team, text)
    page = as_scorer.get(session.url("publish")).text
    assert "Only 1 of its 3 boards can be scored" in page
    assert session.url("match-ruling") in page


def test_matches_with_no_lines_are_doubted_a_round_at_a_time(club):
    session = start(club, Event.TEAMS, NoMovement(1, True, teams=4))
    with editing(session):
        for first in (1, 3):
            fixture_of(session, 2, [entrant_key(first), entrant_key(first + 1)])
    assert check_of(session).open[0].subject == "Round 2: no result for 1 v 2, 3 v 4"


def test_a_swiss_with_rounds_to_come_is_not_ready_to_publish(club):
    session = start_swiss_teams(club)
    name_everybody(session)
    play_round(session, 1)
    assert check_of(session).open[0].subject == "Round 2 of 3 has not been drawn"
    assert steps_of(session).next.button == "Draw round 2"
    draw_next_round(session)
    assert steps_of(session).headline == "3 of 6 matches in"
