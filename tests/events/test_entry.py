import json

import pytest

from scoring.actions.sections import NoMovement
from scoring.actions.undo import undo
from scoring.bridge.rules import Event, MatchMethod
from scoring.queries.results import results_of
from tests.events.nights import (
    import_swiss_teams,
    row_of,
    start,
    start_individual,
    start_round_robin,
    start_swiss_pairs,
    start_whist,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def send(as_scorer):
    def send(session, board, ns, ew, text="", over=None, **more):
        """`over` is the answer, or the line, that the scorer last saw."""
        known = {name: over[name] for name in ("id", "version")} if over else {}
        line = {"ns": ns, "ew": ew, "text": text, **known, **more}
        address = session.url("enter-save", board)
        return as_scorer.post(address, json.dumps(line), "application/json").json()

    return send


def shown(answer):
    return [(line["ns"], line["ew"], *line["points"]) for line in answer["board"]["lines"]]


def stored(session):
    entrants = list(session.entrants.values_list("number", flat=True))
    return entrants, sorted(session.pairs.values_list("plays_for", flat=True))


def test_a_board_shows_its_match_imps_once_both_tables_are_in(club, send):
    session = start_round_robin(club)
    send(session, 1, "2", "3", "-50")
    assert shown(send(session, 1, "1", "4", "420"))[0] == ("1", "4")
    # 420 less 170 is 250, which is 6 IMPs.
    assert shown(send(session, 1, "4", "1", "170")) == [
        ("1", "4", "6", "−6"),
        ("2", "3"),
        ("3", "2"),
        ("4", "1", "−6", "6"),
    ]


def test_point_a_board_shows_the_boards_points(club, send, as_scorer):
    session = start_round_robin(club, 2, match_method=MatchMethod.POINT_A_BOARD)
    send(session, 1, "1", "2", "430")
    assert shown(send(session, 1, "2", "1", "420")) == [("1", "2", "2", "0"), ("2", "1", "0", "2")]
    page = as_scorer.get(session.url("enter", 1)).text
    assert '<span class="points">Points' in page
    assert "NS team, line 1" in page
    assert "Enter match totals" not in page


@pytest.mark.parametrize(
    ("event", "right", "slip", "left"),
    [
        (Event.TEAMS, ("1", "2"), ("1", "22"), ([1, 2], ["1", "2"])),
        (Event.INDIVIDUAL, ("8/1", "2-6"), ("8-1", "2-66"), ([1, 2, 6, 8], ["2-6", "8-1"])),
    ],
)
def test_a_mistyped_number_leaves_nothing_behind(club, send, event, right, slip, left):
    session = start(club, event, NoMovement(boards=2))
    assert "message" in send(session, 1, *slip, "4Z")
    assert stored(session) == ([], [])
    first = send(session, 1, *slip, "420")
    assert send(session, 1, *slip, "420")["id"] == first["id"]
    mended = send(session, 1, *right, "420", first)
    assert stored(session) == left
    undo(session, None, session.changes.latest("revision").revision)
    assert stored(session) != left
    undo(session, None, session.changes.latest("revision").revision)
    row = session.rows.get()
    send(session, 1, *right, over=mended | {"version": row.version}, remove=True)
    assert stored(session) == ([], [])


def test_teams_typed_with_no_movement_make_a_match(club, send):
    session = start(club, Event.TEAMS, NoMovement(boards=1))
    backwards = send(session, 1, "2", "1", "420")
    send(session, 1, "1", "2", "420", backwards)
    send(session, 1, "2", "1", "-50")
    results = results_of(session)
    assert [match.imps for match in results.matches] == [(10, 0)]
    assert {pair.tag for pair in results.facts.pairs} == {"1-1-2", "1-3-4", "2-1-2", "2-3-4"}


@pytest.mark.parametrize(
    ("begin", "ns", "ew", "words"),
    [
        (start_whist, "1", "9", "There is no team 9."),
        (start_whist, "1", "1", "Team 1 is on this line twice."),
        (start_whist, "1NS", "3", "“1NS” is not a team number."),
        (start_whist, "0", "3", "Teams are numbered from 1 to 9999."),
        (start_individual, "8", "2-6", "“8” is not two players' numbers, such as 8-1."),
        (start_individual, "8-1", "2-8", "Player 8 is on this line twice."),
        (start_individual, "8-9", "2-6", "There is no player 9."),
        (start_swiss_pairs, "1", "99", "There is no pair 99."),
    ],
)
def test_seats_that_cannot_be_are_refused(club, send, begin, ns, ew, words):
    session = begin(club)
    before = stored(session)
    assert send(session, 1, ns, ew, "420")["message"].startswith(words)
    assert stored(session) == before


def test_a_table_that_sat_the_wrong_way_keeps_its_pairs(club, send):
    session = start_round_robin(club)
    row = row_of(session, 1, 1)
    send(session, 1, "4", "1", "420", {"id": row.pk, "version": row.version})
    assert session.rows.filter(pk=row.pk, ns=row.ew, ew=row.ns).exists()


def test_partners_are_one_pair_in_either_order(club, send):
    session = start_individual(club)
    before, row = stored(session), session.rows.filter(board__number=1).first()
    north, south = row.ns.entrant_numbers
    answer = send(session, 1, f"{south}-{north}", row.ew.label, "420")
    assert (answer["id"], stored(session)) == (row.pk, before)


@pytest.mark.parametrize("begin", [start_whist, import_swiss_teams, start_swiss_pairs])
def test_a_line_typed_again_rejoins_its_round(club, send, begin):
    session = begin(club)
    row = session.rows.filter(board__number=2).last()
    seats, seen = (row.ns.label, row.ew.label), {"id": row.pk, "version": row.version}
    send(session, 2, *seats, over=seen, remove=True)
    again = session.rows.get(pk=send(session, 2, *seats, "110")["id"])
    assert (again.round, again.ns, again.ew) == (row.round, row.ns, row.ew)


def test_a_team_that_was_set_up_outlasts_a_slip(club, send):
    session = start(club, Event.TEAMS, NoMovement(2, True, teams=4))
    before = stored(session)
    send(session, 1, "1", "2", "420", send(session, 1, "3", "4", "420"))
    assert stored(session) == before
