"""In `play_round` the lower-numbered team wins, and by more the further apart the numbers are."""

from collections import Counter

import pytest

from scoring.actions.attendance import come_in, leave_early
from scoring.actions.events import swiss_draw as draw
from scoring.actions.events.entrants import remove_entrant
from scoring.actions.events.line_ups import set_line_up
from scoring.actions.sessions import publish, unpublish
from scoring.actions.undo import undo
from scoring.bridge.night import Missed
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Event, OddSide
from scoring.bridge.seats import Side
from scoring.bridge.swiss.seating import read_draw
from scoring.models import Entrant
from scoring.queries.events.line_ups import Turn
from scoring.queries.events.swiss import Swiss, round_to_draw
from scoring.queries.results import results_of
from tests.cast import import_text
from tests.events.nights import (
    draw_next_round,
    enter,
    import_swiss_teams,
    name_everybody,
    play_round,
    start_swiss_pairs,
    start_swiss_teams,
)


def seated(session, number):
    rows = session.rows.filter(round=number).order_by("table", "pk")
    return list(dict.fromkeys((row.table, int(row.ns.label), int(row.ew.label)) for row in rows))


def boards(session, number):
    return sorted(set(session.rows.filter(round=number).values_list("board__number", flat=True)))


def totals(session):
    return {each.entrant.number: each.total for each in results_of(session).standings}


def played(session, rounds=1):
    for number in range(1, rounds + 1):
        if number > 1:
            draw_next_round(session)
        play_round(session, number)
    return session


def test_teams_stay_at_home_and_the_bye_moves_on(club):
    session = start_swiss_teams(club, 5)
    assert seated(session, 1) == [(1, 1, 2), (2, 2, 1), (3, 3, 4), (4, 4, 3)]
    draw_next_round(played(session))
    assert seated(session, 2) == [(1, 1, 3), (2, 2, 5), (3, 3, 1), (5, 5, 2)]
    assert boards(session, 2) == [3, 4]


def test_the_leading_pairs_have_table_1(club):
    session = start_swiss_pairs(club, 5)
    assert seated(session, 1) == [(1, 1, 2), (2, 3, 4)]
    draw_next_round(played(session))
    assert seated(session, 2) == [(1, 1, 4), (2, 5, 2)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"pairs": 3}, "4 to 200 pairs, not 3"),
        ({"rounds": 21, "boards_per_round": 10}, "needs 210 boards"),
        ({"odd_side": OddSide.SHORT}, "Only teams"),
        ({"rounds": 0}, "number of rounds"),
    ],
)
def test_a_swiss_that_cannot_start(club, options, cause):
    with pytest.raises(Refusal, match=cause):
        start_swiss_pairs(club, **options)
    assert not club.sessions.exists()


def test_a_proposal_is_not_in_the_results_and_a_correction_leaves_a_shown_draw(club):
    session = played(start_swiss_teams(club, 4))
    draw.propose(session, None, 2)
    assert (len(results_of(session).matches), round_to_draw(session)) == (2, 2)
    draw.show(session, None, 2)
    enter(session, 1, 2, "1520")
    assert seated(session, 2) == [(1, 1, 3), (2, 2, 4), (3, 3, 1), (4, 4, 2)]
    assert round_to_draw(session) == 3
    with pytest.raises(Refusal, match="No draw for round 2 is waiting"):
        draw.show(session, None, 2)


def test_a_round_behind(club):
    session = start_swiss_teams(club, 6, lagged_draw=True)
    draw.propose(session, None, 2)
    draw.show(session, None, 2)
    with pytest.raises(Refusal, match="Round 1, 1 v 2 is unplayed"):
        draw.propose(session, None, 3)
    play_round(session, 1)
    draw.propose(session, None, 3)
    # The order is 1 3 5 2 4 6, and round 2 was 1-3, 2-5, 4-6.
    assert Swiss(session).proposal.draw.matches == ((1, 5), (3, 6), (2, 4))


@pytest.mark.parametrize(("odd", "rounds", "length"), [("short", 1, 2), ("long", 2, 4)])
def test_a_triangle_is_three_whole_comparisons(club, odd, rounds, length):
    session = played(start_swiss_teams(club, 7, 2, boards_per_round=4, odd_side=odd), rounds)
    results = results_of(session)
    three = [match for match in results.matches if match.sides[0].number > 4]
    assert [(m.state, len(m.boards), m.is_half) for m in three] == [
        ("complete", length, odd == "short")
    ] * 3
    assert sum(totals(session).values()) == 70 * rounds
    seats = Counter((line.board, pair) for line in results.facts.lines for pair in line[1:3])
    assert set(seats.values()) == {1}
    assert all(ns == table for n in (1, rounds) for table, ns, _ in seated(session, n))


def test_taking_back_a_round_leaves_a_long_triangle_playing(club):
    session = played(start_swiss_teams(club, 7, odd_side="long"))
    draw.propose(session, None, 2)  # the triangle's matches are not yet due
    draw.show(session, None, 2)
    enter(session, session.rows.filter(round=2, table=5)[0].board.number, 5, "110")
    draw.take_back(session, None, 2)
    assert seated(session, 2) == [(5, 5, 6), (6, 6, 7), (7, 7, 5)]


def test_the_last_round_has_no_room_for_a_long_triangle(club):
    session = played(start_swiss_teams(club, 9, odd_side="long"), 2)
    with pytest.raises(Refusal, match="another round to follow"):
        draw.propose(session, None, 3, odd=OddSide.LONG)
    draw.propose(session, None, 3)
    assert Swiss(session).proposal.odd is OddSide.SHORT


def test_round_1_stays_seated_until_its_new_draw_is_shown(club):
    session = start_swiss_teams(club, 5)
    draw.reopen(session, None, 1)
    draw.type_draw(session, None, 1, read_draw("5 v 1, 2-4\n3"))
    assert seated(session, 1)[0] == (1, 1, 2)
    draw.show(session, None, 1)
    assert seated(session, 1) == [(1, 1, 5), (2, 2, 4), (4, 4, 2), (5, 5, 1)]
    assert (boards(session, 1), totals(session)[3], totals(session)[5]) == ([1, 2], 12, 0)
    undo(session, None, session.revision)
    assert seated(session, 1)[0] == (1, 1, 2)
    with pytest.raises(Refusal, match="Round 1 always has a draw"):
        draw.take_back(session, None, 1)


def test_a_random_draw_is_for_the_start_alone(club, monkeypatch):
    monkeypatch.setattr(draw.random, "shuffle", list.reverse)
    session = start_swiss_pairs(club, 4)
    draw.propose(session, None, 1, at_random=True)
    draw.show(session, None, 1)
    assert seated(session, 1) == [(1, 4, 3), (2, 2, 1)]
    with pytest.raises(Refusal, match="not at random"):
        draw.propose(played(session), None, 2, at_random=True)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1 v 2, 3 v 4", "Pair 5 is left out"),
        ("1 v 2, 3 v 4, 1", "Pair 1 is there twice"),
        ("1 v 2, 3 v 4, 9", "There is no pair 9"),
        ("1 v 2, 3, 4, 5", "one bye or one triangle"),
        ("1 v 2, 3 4 5", "A triangle needs teams"),
        ("1 plays 2", "is not a match"),
    ],
)
def test_a_typed_draw_has_everybody_once(club, typed, cause):
    draw.reopen(session := start_swiss_pairs(club, 5), None, 1)
    with pytest.raises(Refusal, match=cause):
        draw.type_draw(session, None, 1, read_draw(typed))


def test_a_result_fixes_the_draw(club):
    draw_next_round(session := played(start_swiss_teams(club, 4)))
    shown = session.revision
    draw.reopen(session, None, 2)
    enter(session, 3, 1, "110")
    for step in (draw.propose, draw.reopen, draw.take_back, draw.show):
        with pytest.raises(Refusal, match=r"has a result|No draw"):
            step(session, None, 2)
    with pytest.raises(Refusal, match="Undo that first"):
        undo(session, None, shown)


def test_undo_takes_back_each_step(club):
    session = played(start_swiss_teams(club, 4))
    draw.propose(session, None, 2)
    proposal = Swiss(session).proposal
    draw.show(session, None, 2)
    undo(session, None, session.revision)
    assert (seated(session, 2), Swiss(session).proposal) == ([], proposal)
    draw.discard(session, None, 2)
    discarded = session.revision
    draw.propose(session, None, 2)
    with pytest.raises(Refusal, match="cannot be put back"):
        undo(session, None, discarded)
    draw.show(session, None, 2)
    draw.take_back(session, None, 2)
    assert (seated(session, 2), session.boards.count()) == ([], 2)
    undo(session, None, session.revision)
    assert len(seated(session, 2)) == 4


def test_a_team_that_left_is_not_drawn_and_has_no_bye(club):
    session = played(start_swiss_teams(club, 5))
    draw.propose(session, None, 2)
    leave_early(gone := session.entrants.get(number=4), None, 2, Missed.SIT_OUT)
    with pytest.raises(Refusal, match="Team 4 is absent in round 2"):
        draw.show(session, None, 2)
    before = totals(session)[4]
    draw_next_round(session)
    play_round(session, 2)
    assert ([row[0] for row in seated(session, 2)], totals(session)[4]) == ([1, 2, 3, 5], before)
    come_in(gone, None, 3, Missed.SIT_OUT)
    assert 4 in Swiss(session).field(3)


def test_a_late_team_joins_with_no_points(club):
    session = played(start_swiss_teams(club, 6))
    Entrant(session=session, section=session.sections.get(), number=7).save()
    assert totals(session)[7] == 0
    draw.propose(session, None, 2)
    draw.swap(session, None, 2, 7, 6)
    draw.show(session, None, 2)
    assert [row[1] for row in seated(session, 2)] == [1, 2, 3, 4, 5, 7]


def test_a_team_keeps_its_latest_line_up(club):
    session = played(start_swiss_teams(club, 4))
    team = session.entrants.get(number=1)
    name_everybody(session, each=5)
    set_line_up(team, None, [Turn(1)], {Side.NS: (1, 2), Side.EW: (3, 5)})
    draw_next_round(session)
    assert {row.ew.line_up for row in session.rows.filter(round=2, ew__plays_for="1")} == {"3-5"}


def test_when_all_have_met_the_oldest_round_comes_again(club):
    session = played(start_swiss_teams(club, 4), 3)
    assert round_to_draw(session) is None
    draw.propose(session, None, 4)
    swiss = Swiss(session)
    assert [words[-21:] for words in swiss.warnings(swiss.proposal)] == [
        "a rematch of round 1."
    ] * 2


def test_an_imported_swiss_goes_on(club):
    publish(session := import_swiss_teams(club), None)
    with pytest.raises(Refusal, match="take them back to a draft"):
        draw.propose(session, None, 2)
    unpublish(session, None)
    before = totals(session)
    draw_next_round(session)
    assert seated(session, 2) == [(1, 1, 3), (2, 2, 4), (3, 3, 1), (4, 4, 2)]
    assert (boards(session, 2), totals(session)) == ([4, 5, 6], before)
    play_round(session, 2)
    assert sum(totals(session).values()) == 80


def test_a_long_triangle_that_loses_a_team_is_not_taken_for_a_short_one(club):
    session = start_swiss_teams(club, 5, odd_side="long")
    leave_early(session.entrants.get(number=5), None, 2, Missed.SIT_OUT)
    assert not any(match.is_half for match in results_of(session).matches)


def test_an_imported_bye_and_triangle_keep_their_points(club):
    matches = [(1, 1, 2), (1, 3, 4), (2, 1, 3), (2, 2, 4), (2, 2, 5), (2, 4, 5)]
    table = "round,board,ns,ew,ns_score\n" + "".join(
        f"{number},{board},{ns},{ew},110\n"
        for at, (number, *sides) in enumerate(matches)
        for board in range(4 * at + 1, 4 * at + 5)
        for ns, ew in (sides, sides[::-1])
    )
    session = import_text(club, table, event=Event.SWISS_TEAMS, publish=False)
    draw.propose(session, None, 3)
    assert totals(session) == {1: 20, 2: 20, 3: 20, 4: 20, 5: 22}


def test_the_rest_of_a_long_triangle_is_not_seated_twice_when_one_is_removed(club):
    session = played(start_swiss_teams(club, 7, odd_side="long"))
    remove_entrant(session.entrants.get(number=5), None)
    draw_next_round(session)
    assert seated(session, 2) == [(1, 1, 3), (2, 2, 4), (3, 3, 1), (4, 4, 2), (6, 6, 7)]


def test_a_round_behind_counts_half_a_long_triangle_as_average(club):
    session = played(start_swiss_teams(club, 7, 4, odd_side="long", lagged_draw=True))
    draw_next_round(session)
    early = Swiss(session).totals(3)
    assert (list(early), early[5], early[7]) == ([1, 3, 5, 6, 7, 2, 4], 10, 10)
    play_round(session, 2)
    assert Swiss(session).totals(3) == early
    assert Swiss(session).totals(4) == totals(session)
