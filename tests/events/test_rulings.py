"""The director's desk at teams, Swiss and individuals, through its pages."""

import pytest

from scoring.actions.movement_change import change_movement
from scoring.actions.undo import undo
from scoring.bridge.movements.mitchell import mitchell
from scoring.bridge.movements.teams.seating import round_robin
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Event, MatchMethod
from scoring.models import editing
from scoring.queries.history import entries_of
from scoring.queries.live.schedule import table_schedule
from scoring.queries.results import results_of
from tests.desk import decide, standing
from tests.events.nights import (
    enter,
    name_everybody,
    play_round,
    row_of,
    start,
    start_individual,
    start_round_robin,
    start_swiss_pairs,
    start_swiss_teams,
    start_whist,
)
from tests.page_forms import forms_in
from tests.pages import table_rows, text_of

WHY = {"reason": "As the director found"}


def eight_boards(club, flat=range(2, 8), **rules):
    """In round 1, team 1 gains 5 IMPs on board 1 against team 4, and the `flat` boards are flat."""
    session = start_round_robin(club, boards_per_round=8, **rules)
    with editing(session):
        enter(session, 1, 1, "420")
        enter(session, 1, 4, "230")
        for board in flat:
            enter(session, board, 1, "110")
            enter(session, board, 4, "110")
    return session


def points(session, match="1-1v4"):
    found = results_of(session).match_by_id[match]
    return found.points and [float(found.points_of(side)) for side in sorted(found.sides)]


def adjust(client, session, board, ns, **answers):
    return decide(client, session.url("ruling", row_of(session, board, ns).pk), **answers, **WHY)


def rule(client, session, match="1-1v4", **answers):
    return decide(client, f"{session.url('match-ruling')}?match={match}", **answers, **WHY)


def refusal(client, session, match="1-1v4", **answers):
    revision = session.changes.count()
    shown = client.post(f"{session.url('match-ruling')}?match={match}", answers | WHY)
    assert "seen" not in shown.context
    assert session.changes.count() == revision
    return text_of(shown)


@pytest.mark.parametrize(("ew", "due"), [(40, [13.12, 6.88]), (60, [13.12, 9.14])])
def test_an_artificial_score_goes_by_blame(club, as_director, ew, due):
    session = eight_boards(club)
    shown = adjust(as_director, session, 8, 1, kind="artificial", ns_percent=60, ew_percent=ew)
    assert points(session) == due
    assert "Team 4, East-West here Not at fault: +3 IMPs Partly at fault: 0 IMPs" in text_of(shown)
    assert ["1", "13.12 VPs", "1"] in table_rows(shown)
    assert f"{due[0]}–{due[1]}" in text_of(shown)


def test_a_weighted_score_shows_the_boards_imps_and_not_the_side_list(club, as_director):
    session = eight_boards(club)
    enter(session, 7, 4, "170")
    halves = {"outcome_0": "620", "outcome_1": "-100"}
    shown = adjust(as_director, session, 7, 1, kind="weighted", **halves)
    assert "At the other table: NS 170" in text_of(shown).replace("+170", "NS 170")
    assert [row[1:] for row in table_rows(shown) if row[0].startswith("1 v 4")] == [
        ["+1.5was −2", "−1.5was +2"]
    ]
    desk = table_rows(as_director.get(session.url("board-desk", 7)))
    assert [row[0][:5] for row in desk[1:]] == [
        "Round",
        "1 v 4",
        "4 v 1",
        "Round",
        "2 v 3",
        "3 v 2",
    ]
    assert desk[3][1:3] == ["−1.5", "+1.5"]


def test_a_board_is_cancelled_and_restored_at_both_tables(club, as_director):
    session = eight_boards(club, flat=range(2, 9))
    adjust(as_director, session, 1, 4, kind="void", ns_percent=60, ew_percent=40)
    assert points(session) == [10, 10]
    adjust(as_director, session, 1, 1, kind="none")
    assert points(session) == [12.05, 7.95]


def test_a_board_fouled_between_the_tables_waits_for_a_ruling(club, as_director):
    session = eight_boards(club, flat=range(2, 9))
    shown = decide(
        as_director, session.url("foul", 8), second_group=row_of(session, 8, 4).pk, **WHY
    )
    assert "board 8 was fouled between the tables, and needs a ruling" in text_of(shown)
    assert points(session) is None
    adjust(as_director, session, 8, 4, kind="artificial", ns_percent=40, ew_percent=60)
    assert points(session) == [13.12, 6.88]


def test_one_table_the_wrong_way_round_voids_the_match(club, as_director):
    session = eight_boards(club, flat=range(2, 9), vp="discrete")
    shown = decide(as_director, session.url("swap", row_of(session, 1, 1).pk), reach="table")
    assert "played the same way round at both tables" in text_of(shown)
    assert points(session) is None
    assert "Say who is at fault" in refusal(as_director, session, outcome="short", blame="no-award")
    rule(as_director, session, outcome="short", blame="second")
    assert points(session) == [14, 6]
    assert "Round 1, 1 v 4: cut short, with team 4 at fault" in text_of(
        as_director.get(session.url("desk"))
    )


@pytest.mark.parametrize("reach", ["board", "table"])
def test_both_tables_switched_is_scored_the_other_way(club, as_director, reach):
    session = eight_boards(club, flat=range(2, 9))
    address = session.url("swap", row_of(session, 1, 1).pk)
    everywhere = as_director.post(address, {"reach": "room", "both_tables": "on"})
    assert "not with every table" in text_of(everywhere)
    decide(as_director, address, reach=reach, both_tables="on")
    assert points(session) == [7.95, 12.05]


@pytest.mark.parametrize(
    ("blame", "due"),
    [("second", [13.12, 6.88]), ("neither", [13.12, 9.14]), ("no-award", [12.05, 7.95])],
)
def test_a_short_match_is_settled_and_taken_back(club, as_director, blame, due):
    session = eight_boards(club)
    enter(session, 8, 1, "980")
    for _ in range(2):
        rule(as_director, session, outcome="short", blame=blame)
        assert points(session) == due
    assert row_of(session, 8, 1).score == 980
    rule(as_director, session, outcome="played")
    assert points(session) is None
    assert not session.rows.exclude(stored_ruling="").exists()


def test_points_and_a_carry_over_follow_the_team_and_not_its_seat(club, as_director):
    session = eight_boards(club, flat=range(2, 9))
    decide(as_director, session.url("swap", row_of(session, 1, 1).pk), reach="room")
    rule(as_director, session, outcome="played", leader=1, lead=3)
    assert points(session) == [6.88, 13.12]
    assert "No board of this match is waiting" in refusal(
        as_director, session, outcome="short", blame="both"
    )
    assert "Give the points" in refusal(as_director, session, outcome="points", points_0=12)
    rule(as_director, session, outcome="points", points_0="12.5", points_1=0)
    assert points(session) == [12.5, 0]
    undo(session, None, session.changes.latest("revision").revision)
    assert points(session) == [6.88, 13.12]


def test_a_match_ruling_from_a_stale_page_changes_nothing(club, as_director):
    session = eight_boards(club)
    address = f"{session.url('match-ruling')}?match=1-1v4"
    (form,) = forms_in(as_director.get(address))
    rule(as_director, session, outcome="points", points_0=12, points_1=8)
    stale = as_director.post(address, form.values | {"leader": 0, "lead": 3} | WHY)
    assert "this changed while you had the page open" in text_of(stale)
    gone = as_director.get(f"{session.url('match-ruling')}?match=9-1v4", follow=True)
    assert "That match is no longer in the session" in text_of(gone)


def test_a_head_to_head_in_halves_is_ruled_on_as_one_match(club, as_director):
    session = start(club, Event.TEAMS, round_robin(2, 2, 4), vp="discrete")
    words = refusal(as_director, session, "1-1v2", outcome="points", points_0=12, points_1=8)
    assert "played in several parts" in words
    rule(as_director, session, "1-1v2", outcome="short", blame="first")
    assert points(session, "1-1v2") == [6, 14]


def test_a_swiss_pairs_match_and_a_bye_can_be_awarded(club, as_director):
    session = start_swiss_pairs(club, pairs=5)
    rule(as_director, session, "1-1v2", outcome="points", points_0=12, points_1=8)
    rule(as_director, session, "1-5", outcome="points", points_0=10)
    assert [standing(session, pair).total for pair in "125"] == [12, 8, 10]
    assert [row.ns.label for row in session.rows.all() if row.is_blank] == ["3", "3"]


@pytest.mark.parametrize(
    ("rules", "label", "off"),
    [
        ({}, "VPs off", 50),
        ({"vp": "none"}, "IMPs off", 50),
        ({"match_method": MatchMethod.POINT_A_BOARD}, "Percentage of a top", 1),
    ],
)
def test_a_teams_penalty_is_in_the_unit_of_the_ranking(club, as_director, rules, label, off):
    session = eight_boards(club, flat=range(2, 9), **rules)
    name_everybody(session)
    before, team = standing(session, "4").total, session.entrants.get(number=4)
    shown = decide(as_director, session.url("penalty"), pair=team.pk, size=50, **WHY)
    assert label in text_of(shown)
    assert "4: Ann Dunn, Bob Dunn" in text_of(shown)
    assert standing(session, "4").total == before - off
    assert "Penalty for team 4" in text_of(as_director.get(session.url("desk")))
    decide(as_director, session.url("withdraw-penalty", session.penalties.get().pk))
    assert standing(session, "4").total == before


def test_a_swiss_pairs_penalty_is_in_victory_points(club, as_director):
    session = start_swiss_pairs(club)
    play_round(session, 1)
    before = standing(session, "1").total
    decide(as_director, session.url("penalty"), pair=session.pairs.get(number=1).pk, size=2, **WHY)
    assert standing(session, "1").total == before - 2


def test_a_team_can_be_left_out_of_the_ranking(club, as_director):
    session = eight_boards(club, flat=range(2, 9))
    team = session.entrants.get(number=1)
    decide(as_director, session.url("unranked"), pair=team.pk, ranked="no", **WHY)
    assert [standing(session, team).place for team in "14"] == [None, 1]


def leave(client, session, number, **answers):
    who = session.entrants.get(number=number).pk
    return decide(client, session.url("departure", "A"), pair=who, **answers)


def test_a_team_that_leaves_between_the_tables_of_a_match_loses_3_imps_a_board(club, as_director):
    session = start_whist(club, vp="none")
    enter(session, 3, 1, "-1430")
    leave(as_director, session, 3, round=4, missed="plus-and-minus")
    assert points(session, "1-1v3") == [6, -6]
    decide(as_director, session.url("take-back", session.incidents.get().pk))
    assert points(session, "1-1v3") is None


def test_the_matches_of_a_team_that_leaves_can_wait_for_a_ruling(club, as_director):
    session = start_round_robin(club, boards_per_round=8, vp="discrete")
    leave(as_director, session, 4, round=2, missed="sit-out")
    assert [points(session, match) for match in ("2-2v4", "3-3v4")] == [None, None]
    rule(as_director, session, "2-2v4", outcome="short", blame="second")
    assert points(session, "2-2v4") == [14, 6]


def test_a_late_player_costs_the_partner_nothing(club, as_director):
    session = start_individual(club)
    address, player = session.url("arrival", "A"), session.entrants.get(number=8).pk
    harsh = as_director.post(address, {"pair": player, "round": 2, "missed": "plus-and-minus"})
    assert "seen" not in harsh.context
    decide(as_director, address, pair=player, round=2, missed="plus")
    assert [standing(session, player).boards for player in "8157"] == [0, 0, 2, 2]
    assert "Player 8 arrived for round 2" in text_of(as_director.get(session.url("desk")))


def seats(client, session, reach, *seated):
    answers = dict(zip(["north", "south", "east", "west"], seated, strict=True))
    return decide(client, session.url("swap", row_of(session, 1, "8-1").pk), reach=reach, **answers)


def test_players_in_the_wrong_seats_get_the_score_of_the_cards_they_held(club, as_director):
    session = start_individual(club)
    enter(session, 1, "8-1", "420")
    enter(session, 1, "2-6", "-50")
    address = session.url("swap", row_of(session, 1, "8-1").pk)
    twice = {"north": 8, "south": 8, "east": 5, "west": 7, "reach": "table"}
    assert "one seat to each of the four" in text_of(as_director.post(address, twice))
    seats(as_director, session, "table", 8, 5, 1, 7)
    assert [standing(session, player).percent for player in "8517"] == [100, 100, 0, 0]
    first = table_schedule(session.sections.get(), 1)[0]
    assert (first.ns.label, first.ew.label, len(first.lines)) == ("8-5", "1-7", 2)
    undo(session, None, session.changes.latest("revision").revision)
    assert [standing(session, player).percent for player in "8517"] == [100, 0, 100, 0]


def test_a_board_played_from_the_wrong_seats_is_not_due_again(club, as_director):
    session = start_individual(club)
    enter(session, 1, "8-1", "420")
    seats(as_director, session, "board", 8, 5, 1, 7)
    decide(as_director, session.url("cancel-rounds", "A"), round=1)
    decide(as_director, session.url("take-back", session.incidents.get().pk))
    assert sorted(row.ns.label for row in session.rows.filter(board__number=1)) == ["2-6", "8-5"]


@pytest.mark.parametrize(
    "begin", [start_whist, start_swiss_teams, start_swiss_pairs, start_individual]
)
def test_every_repair_is_either_on_the_desk_or_refused(club, as_director, begin):
    session = begin(club)
    kind, desk = session.rules.event.kind, as_director.get(session.url("desk")).text
    offered = {
        session.url("late-pair", "A"): False,
        session.url("wrong-board"): False,
        session.url("change-movement", "A"): not kind.is_swiss,
        session.url("cancel-rounds", "A"): not kind.is_swiss,
        session.url("match-ruling"): kind.has_matches,
        **{session.url(name, "A"): True for name in ("arrival", "departure")},
        **{session.url(name): True for name in ("penalty", "unranked", "boards")},
    }
    for address, is_offered in offered.items():
        assert (f'"{address}"' in desk) == is_offered, address
        is_refused = f"This is {kind.words}." in text_of(as_director.post(address, follow=True))
        assert is_refused != is_offered, address
    with pytest.raises(Refusal, match="cannot take a pairs movement"):
        change_movement(session.sections.get(), None, mitchell(3, 3, 2), {})


@pytest.mark.parametrize(("ns", "column"), [(1, 1), (4, 2)])
def test_the_card_marks_the_table_that_sat_the_wrong_way(club, as_director, ns, column):
    session = eight_boards(club, flat=range(2, 9))
    decide(as_director, session.url("swap", row_of(session, 1, ns).pk), reach="table")
    card = as_director.get(session.url("match", "1-1v4"))
    board = next(row for row in table_rows(card) if "420" in " ".join(row))
    own = next(cell for cell in board if "Sat the other way" in cell)
    assert ["420", "230"][column - 1] in own
    assert "boards 1–8 were played the same way round at both tables, and need a" in text_of(card)


def test_a_void_match_explains_its_boards_and_the_desk_sees_it_mended(club, as_director):
    session = eight_boards(club, flat=range(2, 9))
    decide(as_director, session.url("swap", row_of(session, 1, 1).pk), reach="table")
    swapped = session.changes.count()
    rule(as_director, session, outcome="short", blame="first")
    why = text_of(as_director.get(session.url("match", "1-1v4") + "boards/1/"))
    assert "needs a ruling" not in why
    traveller = as_director.get(session.url("traveller", 1)).text
    assert traveller.count('1-1v4/boards/1/" title="Why this score?">Not scored<') == 4
    assert "The match’s points were awarded, so this board plays no part in them." in why
    assert "cut short, with team 1 at fault" in text_of(as_director.get(session.url("desk")))
    undo(session, None, swapped)
    assert "every board is now scored without that" in text_of(as_director.get(session.url("desk")))


def test_a_correction_says_what_was_ruled_on_a_match(club, as_director):
    session = eight_boards(club)

    def note(**answers):
        rule(as_director, session, **answers)
        (entry,) = entries_of(session, [session.changes.latest("revision")], public=True)
        return [detail.words for detail in entry.details if detail.kind == "fixture"]

    assert note(outcome="played", leader=1, lead=5) == [
        "Round 1, 1 v 4: team 4 starts 5 IMPs ahead"
    ]
    assert note(outcome="short", blame="first") == [
        "Round 1, 1 v 4: no carry-over; team 1 at fault"
    ]
