"""The wall during play. It is opened with the director's login, and read by the room."""

from dataclasses import replace

import pytest

from scoring.actions.live import clock
from scoring.actions.live.directing import allow_running_ranking
from scoring.actions.live.play import end_play, go_live
from scoring.actions.pairs import name_pairs
from scoring.actions.sections import NoMovement, add_section
from scoring.actions.sessions import start_session
from scoring.bridge.movements.howell import howell
from scoring.bridge.movements.late_pairs import Way, with_late_pair
from scoring.bridge.movements.mitchell import mitchell
from scoring.bridge.rules import Rules
from tests.cast import TUESDAY, start_mitchell
from tests.desk import type_scores
from tests.live.devices import Device
from tests.pages import table_rows, text_of


@pytest.fixture
def night(club):
    """Three tables, and every board but the last is in. Pair 1 has had every top."""
    session = start_mitchell(club, 3, 3, 1)
    name_pairs(session, None, {(session.pairs.get(number=1).pk, "first_player"): "Ada Birch"})
    go_live(session, None)
    for board, scores in enumerate([[110, 90, 90], [110, 90, 90], [110, 90]], 1):
        type_scores(session, board, scores)
    return session


def test_no_ranking_is_sent_until_the_last_board_is_in(night, as_director):
    page = as_director.get(night.url("wall"))
    assert "8 of 9 results in Round 3 of 3" in text_of(page)
    assert table_rows(page) == []
    type_scores(night, 3, [None, None, 90])
    page = as_director.get(night.url("wall"), {"shown": page.context["revision"]})
    assert table_rows(page)[1] == ["1", "1", "Ada Birch", "100.00%"]
    assert "Round 3" not in text_of(page)


def test_a_running_ranking_comes_and_goes_and_hides_a_hidden_name(night, as_director, club):
    club.players.update(hidden=True)
    shown = {"shown": as_director.get(night.url("wall")).context["revision"]}
    allow_running_ranking(night, True)
    assert table_rows(as_director.get(night.url("wall"), shown))[1][2] == "Name withheld"
    allow_running_ranking(night, False)
    assert table_rows(as_director.get(night.url("wall"), shown)) == []


def test_a_section_with_no_movement_holds_the_ranking_back_until_play_ends(night, as_director):
    add_section(night, None, NoMovement(3))
    type_scores(night, 3, [None, None, 90])
    assert table_rows(as_director.get(night.url("wall"))) == []
    end_play(night, None)
    assert table_rows(as_director.get(night.url("wall")))[1][2] == "Ada Birch"


def test_with_no_clock_the_move_stays_up_until_the_room_has_made_it(live, as_director):
    phones = [Device(live, table) for table in range(1, 5)]
    for phone in phones:
        phone.play(1)
    assert "Round 2 of 7 For round 2" in text_of(as_director.get(live.url("wall")))
    for table, phone in enumerate(phones, 1):
        phone.enter(2, 2 * table + 1)
    assert "Round 2 of 7 For round 3" in text_of(as_director.get(live.url("wall")))


def test_a_forgotten_clock_leaves_the_wall(live, as_director):
    clock.start_round(live, 0, 1)
    Device(live, 1).play(1, 2)
    page = as_director.get(live.url("wall"))
    assert "Round 3 of 7" in text_of(page)
    assert 'role="timer"' not in page.text


def wall_in_round(client, club, round_, layout, *others):
    session = start_session(club, None, title="Pairs", date=TUESDAY, rules=Rules(), layout=layout)
    for other in others:
        add_section(session, None, other)
    go_live(session, None)
    clock.start_round(session, 0, round_)
    return text_of(client.get(session.url("wall")))


STAY = "North-South stay East-West move up"


@pytest.mark.parametrize(
    ("layout", "round_", "words"),
    [
        (mitchell(7, 7, 1), 1, f"For round 2 {STAY} one table No connection"),
        (mitchell(7, 7, 1).arrow_switched(2), 5, f"For round 6 {STAY} one table Arrow switch"),
        (mitchell(7, 7, 1).arrow_switched(2), 6, f"For round 7 {STAY} one table Arrow switch"),
        (mitchell(8, 7, 1), 4, f"For round 5 {STAY} 2 tables"),
        (mitchell(7, 7, 1), 7, "Last round."),
    ],
    ids=["usual", "into an arrow switch", "within one", "skip", "last"],
)
def test_a_mitchells_move(as_director, club, layout, round_, words):
    assert words in wall_in_round(as_director, club, round_, layout)


def test_a_howells_move_sends_each_pair_to_its_seat(as_director, club):
    layout = howell(4, 7, 1)
    said = wall_in_round(as_director, club, 1, layout)
    for row in (row for row in layout.seatings if row.round == 2):
        assert f"Pair {row.ns.number} to table {row.table} NS" in said
        assert f"Pair {row.ew.number} to table {row.table} EW" in said


def test_a_pair_that_would_meet_the_missing_pair_is_told_to_sit_out(as_director, club):
    whole = howell(4, 7, 1)
    meeting = next(row for row in whole.seatings if row.round == 2)
    said = wall_in_round(as_director, club, 1, replace(whole, missing=meeting.ns))
    assert f"Pair {meeting.ew.number} sits out" in said


def test_a_rover_and_the_pair_it_displaces_are_exceptions_to_the_rule(as_director, club):
    plain = mitchell(7, 7, 1).numbered_on()
    layout, rover = with_late_pair(plain, Way.ROVER)
    visit = next(row for row in layout.seatings if row.round == 3 and rover in row[2:4])
    planned = next(row for row in plain.seatings if row[:2] == visit[:2])
    (displaced,) = set(planned[2:4]) - set(visit[2:4])
    said = wall_in_round(as_director, club, 2, layout)
    assert f"{STAY} one table" in said
    assert f"Pair 15 to table {visit.table} " in said
    assert f"Pair {displaced.number} sits out" in said


def test_an_appendix_is_given_as_a_rule_however_large(as_director, club):
    layout, _ = with_late_pair(mitchell(13, 4, 1).numbered_on(), Way.APPENDIX)
    said = wall_in_round(as_director, club, 2, layout)
    assert "For round 3 North-South up one table, and from 13 to 1" in said
    assert "East-West up 2 tables, from 13 to 2, from 14 to 3" in said
    assert "East-West from table 12 sit out Pair 14 stays at table 1" in said
    board = as_director.get(club.sessions.get().url("live-board")).context["board"]
    assert board.tables[-1].state == "Sit-out"


def test_an_appendix_with_a_second_pair_has_no_sit_out(as_director, club):
    layout, _ = with_late_pair(mitchell(5, 4, 1), Way.APPENDIX)
    said = wall_in_round(as_director, club, 2, replace(layout, missing=None))
    assert "East-West from table 4 go to 6" in said


def test_sections_that_move_alike_are_told_together(as_director, club):
    layouts = mitchell(7, 7, 1), mitchell(8, 7, 1), mitchell(9, 7, 1)
    said = wall_in_round(as_director, club, 4, *layouts)
    assert f"Sections A and C, for round 5 {STAY} one table" in said
    assert f"Section B, for round 5 {STAY} 2 tables" in said
