from fractions import Fraction

import pytest

from scoring.actions.events.match_totals import clear_totals, enter_totals
from scoring.actions.sections import NoMovement
from scoring.actions.travellers import TypedLine, save_line
from scoring.actions.undo import undo
from scoring.bridge.masterpoints import Scheme
from scoring.bridge.movements.teams.seating import round_robin
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Event, MatchMethod
from scoring.queries.check import check_of
from scoring.queries.progress import empty_boards_note, missing_note, progress_of
from scoring.queries.results import results_of
from scoring.queries.steps import steps_of
from tests.events.nights import (
    draw_next_round,
    enter,
    name_everybody,
    row_of,
    start,
    start_individual,
    start_round_robin,
    start_swiss_pairs,
    start_swiss_teams,
)
from tests.page_forms import forms_in, open_form

pytestmark = pytest.mark.django_db


@pytest.fixture
def league(club):
    """Round 1 is 1 v 4 and 2 v 3, on boards 1-8."""
    return start_round_robin(club, boards_per_round=8)


def page(client, session, round=1):
    return open_form(client, f"{session.url('match-totals')}?round={round}")


def boxes(first, second, *imps):
    names = (f"imps-{first}v{second}-{team}" for team in (first, second))
    return dict(zip(names, map(str, imps), strict=True))


def spare(place, *values):
    names = ("first-team", "first-imps", "second-imps", "second-team")
    return {f"new-{place}-{name}": str(value) for name, value in zip(names, values, strict=True)}


def totals(session):
    return {
        side.number: imps
        for match in results_of(session).matches
        for side, imps in zip(match.sides, match.imps or (), strict=False)
    }


def test_totals_earn_victory_points_and_can_be_cleared_and_undone(league, as_scorer):
    answer = page(as_scorer, league).send(**boxes(1, 4, 25, 15))
    # The WBF's continuous scale for 8 boards, at 10 IMPs.
    assert "13.78 –</span> 6.22" in as_scorer.get(answer.url).text
    page(as_scorer, league).send(**boxes(1, 4, "", ""))
    assert totals(league) == {}
    assert progress_of(results_of(league).facts).missing == 96
    undo(league, None, league.changes.latest("revision").revision)
    assert totals(league) == {1: 25, 4: 15}


def test_a_match_with_totals_awaits_no_lines(club, as_scorer):
    session = start_round_robin(club, boards_per_round=1)
    name_everybody(session)
    for round, first, second in [(1, 1, 4), (1, 2, 3), (2, 1, 3), (2, 2, 4), (3, 1, 2)]:
        enter_totals(session, None, round, {first: Fraction(3), second: Fraction(0)})
    assert steps_of(session).headline == "5 of 6 matches in"
    assert steps_of(session).next.route == "match-totals"
    boards = as_scorer.get(session.url("enter-boards")).json()["boards"]
    assert [len(board["lines"]) for board in boards] == [0, 0, 2]
    enter(session, 3, 3, "110")
    enter(session, 3, 4, "140")
    facts = results_of(session).facts
    assert (progress_of(facts).missing, missing_note(facts), empty_boards_note(facts)) == (
        0,
        "",
        "",
    )
    assert check_of(session).open == []
    assert steps_of(session).headline == "Every match is in, with nothing in doubt"


def test_two_scorers_keep_their_own_matches_and_hear_of_a_clash(league, as_scorer, as_director):
    first, second, third = (page(each, league) for each in (as_director, as_scorer, as_scorer))
    first.send(**boxes(1, 4, 25, 15))
    second.send(**boxes(2, 3, 0, 7))
    answer = third.send(**boxes(1, 4, 52, 15))
    assert "Someone else has just made this “25”" in answer.text
    assert totals(league) == {1: 25, 4: 15, 2: 0, 3: 7}
    forms_in(answer)[0].send()
    assert totals(league) == {1: 52, 4: 15, 2: 0, 3: 7}


def test_a_result_typed_meanwhile_keeps_totals_out(league, as_scorer):
    form = page(as_scorer, league)
    enter(league, 1, 1, "420")
    answer = form.send(**boxes(1, 4, 25, 15), **boxes(2, 3, 1, 2))
    assert "Round 1, 1 v 4 has results on its boards" in answer.text
    assert not league.fixtures.exists()
    assert "imps-1v4-1" not in page(as_scorer, league).values


def test_a_result_typed_later_does_not_set_totals_aside(league):
    def type_line(ns, ew, text):
        save_line(league.sections.get(), league.boards.get(number=1), None, TypedLine(ns, ew, text))

    enter_totals(league, None, 1, {1: Fraction(25), 4: Fraction(15)})
    for text in ("420", "A5050"):
        with pytest.raises(Refusal, match="Round 1, 1 v 4 was entered by its totals"):
            type_line("4", "1", text)
    assert totals(league) == {1: 25, 4: 15}
    type_line("2", "3", "420")
    clear_totals(league, None, 1, {1, 4})
    type_line("4", "1", "420")
    assert league.rows.filter(score=420).count() == 2


def test_head_to_head_shows_each_half_and_how_the_match_stands(club, as_scorer):
    plan = round_robin(2, 2, 2)
    session = start(club, Event.TEAMS, plan, masterpoints=Scheme.EBU)
    enter_totals(session, None, 2, {1: Fraction(3), 2: Fraction(15)})
    for board, team, text in [(1, 1, "420"), (1, 2, "170"), (2, 1, "110"), (2, 2, "140")]:
        assert "masterpoints" not in as_scorer.get(session.get_absolute_url()).text
        row = row_of(session, board, team)
        line = TypedLine(str(team), str(3 - team), text)
        save_line(session.sections.get(), row.board, None, line)
    shown = as_scorer.get(f"{session.url('match-totals')}?round=1").text
    assert '6 – 1<span class="under">from its boards' in shown
    assert "9 – 16</b>" in shown
    assert [each.boards for each in results_of(session).standings] == [4, 4]


@pytest.mark.parametrize(
    ("imps", "words"),
    [
        ((25, ""), "Give both totals"),
        ((-3, 0), "“-3” is not a total"),
        ((1000, 0), "from 0 to 999 IMPs"),
    ],
)
def test_a_bad_total_is_refused_and_kept(league, as_scorer, imps, words):
    answer = page(as_scorer, league).send(**boxes(1, 4, *imps))
    assert words in answer.text
    assert forms_in(answer)[0].values["imps-1v4-1"] == [str(imps[0])]
    assert not league.fixtures.exists()


@pytest.mark.parametrize(
    ("begin", "rules", "words"),
    [
        (start_round_robin, {"match_method": MatchMethod.HYBRID}, "Point-a-board needs"),
        (start_swiss_pairs, {}, "Match totals are for teams"),
        (start_individual, {}, "Match totals are for teams"),
    ],
)
def test_totals_are_refused_where_boards_are_needed(club, as_scorer, begin, rules, words):
    session = begin(club, **rules)
    assert words in as_scorer.post(session.url("match-totals"), boxes(1, 4, 3, 0)).text
    assert session.url("match-totals") not in as_scorer.get(session.url("desk")).text
    with pytest.raises(Refusal, match=words):
        enter_totals(session, None, 1, {1: Fraction(3), 4: Fraction(0)})


def test_with_no_movement_the_teams_are_typed_too(club, as_scorer):
    session = start(club, Event.TEAMS, NoMovement(boards=8))
    stale = page(as_scorer, session)
    assert "how many boards" in page(as_scorer, session).send(**spare(1, 2, 25, 15, 1)).text
    assert "against itself" in page(as_scorer, session).send(**spare(1, 2, 5, 1, 2), boards=8).text
    page(as_scorer, session).send(**spare(1, 2, 25, 15, 1), **spare(2, 2, 0, 0, 33), boards=8)
    assert results_of(session).matches[0].points == (Fraction("13.78"), Fraction("6.22"))
    assert "in this round already" in stale.send(**spare(1, 1, 9, 9, 2), boards=8).text
    assert "Round 1: team 2 has 2 matches" in [each.subject for each in check_of(session).open]

    stale = page(as_scorer, session)
    page(as_scorer, session).send(**boxes(2, 33, "", ""))
    assert [entrant.number for entrant in session.entrants.all()] == [1, 2]
    assert "no longer has 2 v 33" in stale.send(**boxes(2, 33, 1, 0)).text
    assert [each.subject for each in check_of(session).open] == ["Teams 1, 2: names missing"]
    open_form(as_scorer, session.url("publish"), "Accept all").send("Accept all")
    session.refresh_from_db()
    assert session.is_published


def points(session):
    return {each.entrant.number: float(each.total) for each in results_of(session).standings}


def test_a_short_triangles_totals_are_half_matches(club, as_scorer):
    session = start_swiss_teams(club, 5, boards_per_round=8, odd_side="short")
    page(as_scorer, session).send(**boxes(3, 4, 5, 0), **boxes(3, 5, 0, 2), **boxes(4, 5, 18, 0))
    # The limits for 4 boards are 0 3 7 11 17.
    assert points(session) == {1: 0, 2: 0, 3: 7 + 4, 4: 3 + 10, 5: 6 + 0}
    why = as_scorer.get(session.url("match", "1-3v4")).text
    assert "On the table for half matches for 4 boards, that gives 7 VPs" in why


def test_a_long_triangles_totals_are_awaited_with_its_second_round(club, as_scorer):
    session = start_swiss_teams(club, 7, boards_per_round=8, odd_side="long")
    page(as_scorer, session).send(**boxes(1, 2, 10, 0), **boxes(3, 4, 5, 0))
    draw_next_round(session)
    assert as_scorer.get(session.url("match-totals")).context["round"] == 2
    page(as_scorer, session, 2).send(**boxes(5, 6, 5, 0), **boxes(5, 7, 0, 10), **boxes(1, 3, 0, 0))
    # The WBF's continuous scale for 8 boards.
    assert [points(session)[team] for team in (5, 6, 7)] == [18.27, 7.95, 13.78]
    assert len(results_of(session).matches) == 7
    page(as_scorer, session, 2).send(**boxes(5, 6, "", ""))
    assert points(session)[6] == 0
