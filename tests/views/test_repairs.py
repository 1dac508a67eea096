"""In `mitchell`, EW 8-14 start at tables 1-7 and move up. Table t starts with board 2t-1."""

import random

import pytest

from scoring.actions.movement_change import change_movement
from scoring.actions.sections import NoMovement
from scoring.actions.sessions import start_session
from scoring.bridge.movements.offers import offers
from scoring.bridge.rules import Rules
from scoring.formats.choices import Numbering
from scoring.models import Change
from tests.cast import TUESDAY, import_text, import_worked, start_mitchell
from tests.desk import decide, points, standing, traveller, type_scores
from tests.pages import table_rows, text_of

T = [430, 430, 420, 460, 430, 450, -50]
MITCHELL = {
    "movement": "mitchell",
    "tables": 7,
    "boards_per_round": 2,
    "numbering": "shared",
}


def pair_id(session, number):
    return session.pairs.get(number=number).pk


def swap(client, session, ns, reach="board", board=1):
    row = session.rows.get(ns__number=ns, board__number=board)
    return decide(client, session.url("swap", row.pk), reach=reach)


def test_a_swap_gives_the_top_to_whoever_sat_north_south(as_scorer, club):
    session = import_worked(club, "seven-tables-one-board.csv", winners=2)
    swap(as_scorer, session, ns=4)
    assert (points(session)["11"], points(session)["4"]) == (12, 0)
    cards = [standing(session, pair) for pair in ("4", "11")]
    assert [(card.list_name, card.boards) for card in cards] == [("NS", 1), ("EW", 1)]


def test_a_nominal_north_south_pair_that_sat_east_west_sees_its_own_score(as_scorer, seven_tables):
    swap(as_scorer, seven_tables, ns=7)
    row = table_rows(as_scorer.get(seven_tables.url("scorecard", "7")))[2]
    assert (row[1], row[-3], row[-1]) == ("EW", "+50", "100%")


@pytest.mark.parametrize(("reach", "lines"), [("board", 1), ("table", 2), ("room", 14)])
def test_a_swap_reaches_as_far_as_it_is_told(as_scorer, mitchell, reach, lines):
    swap(as_scorer, mitchell, ns=1, reach=reach)
    swapped = mitchell.rows.filter(ns__number__gt=7)
    assert (swapped.count(), {row.round for row in swapped}) == (lines, {1})


def test_the_wrong_board_stands_and_the_deprived_get_average_plus(as_scorer, mitchell):
    # Board 1 is due for 1 v 8, 2 v 10, 3 v 12, 4 v 14, 5 v 9, 6 v 11 and 7 v 13.
    type_scores(mitchell, 1, [430, None, 420, 460, None, 450, -50])
    answers = {"board": 1, "ns": pair_id(mitchell, 2), "ew": pair_id(mitchell, 9), "result": "430"}
    decide(as_scorer, mitchell.url("wrong-board"), **answers)
    got = points(mitchell)
    assert len(got) == 14
    assert (got["5"], got["10"]) == (7.2, 7.2)
    assert got["2"] == 6  # beats two and ties one of six: (5 + 1) x 7/6 - 1


def test_one_deprived_pair_gets_its_award_alone(as_scorer, club):
    session = start_mitchell(club, rounds=3)
    # Board 1 is due for 1 v 8, 6 v 11 and 7 v 13. Pair 9 would never have played it.
    type_scores(session, 1, [430, None, 420])
    answers = {"board": 1, "ns": pair_id(session, 6), "ew": pair_id(session, 9), "result": "450"}
    decide(as_scorer, session.url("wrong-board"), **answers)
    assert points(session) == {"1": 2, "8": 2, "6": 4, "9": 0, "7": 0, "13": 4, "11": 2.4}
    assert (standing(session, "6").boards, standing(session, "6").maximum) == (1, 4)
    for page in (["recap"], ["traveller", 1], ["scorecard", "11"], ["results-json"], ["publish"]):
        assert as_scorer.get(session.url(*page)).status_code == 200


def test_a_pair_cannot_be_put_on_a_board_twice(as_scorer, mitchell):
    type_scores(mitchell, 1, T)
    changes = Change.objects.count()
    answers = {"board": 1, "ns": pair_id(mitchell, 2), "ew": pair_id(mitchell, 9), "result": "400"}
    assert "nobody counts twice" in as_scorer.post(mitchell.url("wrong-board"), answers).text
    assert Change.objects.count() == changes


def test_a_late_pair_fills_the_empty_seat_from_its_round(as_scorer, mitchell):
    decide(
        as_scorer,
        mitchell.url("change-movement", "A"),
        **MITCHELL,
        half_table="EW",
        half_table_at=7,
    )
    type_scores(mitchell, 1, T[:6])
    decide(as_scorer, mitchell.url("arrival", "A"), pair="14", round=3, missed="sit-out")
    rounds = mitchell.rows.filter(ew__number=14).values_list("round", flat=True)
    assert sorted(rounds) == [3, 3, 4, 4, 5, 5, 6, 6, 7, 7]
    assert mitchell.rows.exclude(score=None).count() == 6


@pytest.mark.parametrize(
    ("missed", "opponents", "leavers"),
    [("sit-out", None, None), ("plus", 6, None), ("plus-and-minus", 7.2, 4.8)],
)
def test_a_pair_goes_home(as_scorer, mitchell, missed, opponents, leavers):
    # Pair 14 meets pair 4 on boards 1 and 2 in round 5.
    type_scores(mitchell, 1, [430, 430, 420, None, 430, 450, -50])
    decide(
        as_scorer,
        mitchell.url("departure", "A"),
        pair=pair_id(mitchell, 14),
        round=5,
        missed=missed,
    )
    assert (points(mitchell).get("4"), points(mitchell).get("14")) == (opponents, leavers)
    assert mitchell.rows.filter(ew__number=14, status="pending").count() == 4 * 2


def test_leaving_never_removes_a_result(as_scorer, mitchell):
    type_scores(mitchell, 1, T)
    decide(
        as_scorer,
        mitchell.url("departure", "A"),
        pair=pair_id(mitchell, 14),
        round=1,
        missed="sit-out",
    )
    assert points(mitchell)["4"] == 12


def test_cancelling_the_last_round(as_scorer, mitchell):
    type_scores(mitchell, 1, T)  # pair 2 plays board 1 in round 7
    decide(as_scorer, mitchell.url("cancel-rounds", "A"), round=7)
    assert [row.score for row in mitchell.rows.filter(round=7)] == [430]
    decide(as_scorer, mitchell.url("cancel-rounds", "A"), round=7, void_results="on")
    assert ("2" in points(mitchell), points(mitchell)["4"]) == (False, 10)
    assert mitchell.rows.get(round=7).score == 430


def test_changing_the_movement_keeps_scores_and_previews_the_pairs_that_move(as_scorer, mitchell):
    type_scores(mitchell, 3, T)
    shown = decide(
        as_scorer, mitchell.url("change-movement", "A"), **MITCHELL | {"boards_per_round": 3}
    )
    # With three boards a round, board 3 is in the first set and no longer the second.
    opponents = [8, 10, 12, 14, 9, 11, 13]
    assert traveller(mitchell, 3) == [(str(n + 1), str(opponents[n]), T[n]) for n in range(7)]
    assert "1 v 14 → 1 v 8" in text_of(shown)
    assert mitchell.rows.count() == 21 * 7


def test_names_follow_their_pair_into_a_new_numbering(as_scorer, mitchell, club):
    pair = mitchell.pairs.get(number=10)
    pair.first_player = club.players.create(name="Ada Birch")
    pair.save()
    decide(as_scorer, mitchell.url("change-movement", "A"), **MITCHELL | {"numbering": "apart"})
    assert mitchell.pairs.get(first_player__name="Ada Birch").key.label() == "3EW"


def test_scores_keep_their_place_on_paper_when_north_south_change(as_scorer, mitchell):
    type_scores(mitchell, 1, T[:6])
    decide(
        as_scorer,
        mitchell.url("change-movement", "A"),
        **MITCHELL,
        half_table="NS",
        half_table_at=3,
    )
    assert [(ns, score) for ns, _, score in traveller(mitchell, 1)] == list(
        zip("124567", T, strict=False)
    )


def test_a_howell_typed_with_two_series_of_numbers_can_be_put_right(as_scorer, club):
    text = "board,ns,ew,score\n1,1,2,420\n1,3,4,450\n2,2,3,90\n2,4,1,120"
    session = import_text(club, text, numbering=Numbering.APART)
    assert session.pairs.count() == 8
    decide(
        as_scorer,
        session.url("change-movement", "A"),
        movement="none",
        boards=2,
        numbering="shared",
    )
    assert traveller(session, 2) == [("2", "3", 90), ("4", "1", 120)]
    assert (session.pairs.count(), standing(session, "3").list_name) == (4, "all")


@pytest.mark.parametrize("seed", range(12))
def test_no_change_of_movement_loses_a_score(club, seed):
    chance = random.Random(seed)

    def any_layout():
        movement = chance.choice(offers(chance.randint(6, 12), chance.choice([14, 18]))).movement
        return chance.choice(
            [movement, movement.numbered_on() if movement.numbered_apart else movement]
        )

    session = start_session(club, None, title="T", date=TUESDAY, rules=Rules(), layout=any_layout())
    for board in (1, 2, 5, 9):
        type_scores(session, board, [chance.choice([None, 90, 110, -120]) for _ in range(6)])
    typed = session.rows.exclude(score=None).values_list("id", "board__number", "score")
    before = set(typed)
    for layout in (any_layout(), NoMovement(9), any_layout()):
        change_movement(session.sections.get(), None, layout, {})
        assert set(typed.all()) == before


def test_a_filled_half_table_is_not_offered_again(as_scorer, mitchell):
    address = mitchell.url("change-movement", "A")
    decide(as_scorer, address, **MITCHELL, half_table="EW")
    assert as_scorer.get(address).context["form"]["half_table"].value() == "EW"
    decide(as_scorer, mitchell.url("arrival", "A"), pair="14", round=3, missed="sit-out")
    assert as_scorer.get(address).context["form"]["half_table"].value() == ""


def test_a_cancelled_round_and_missed_meetings_stay_off(as_scorer, mitchell):
    decide(as_scorer, mitchell.url("cancel-rounds", "A"), round=7)
    leaver = {"pair": pair_id(mitchell, 14), "round": 5, "missed": "sit-out"}
    decide(as_scorer, mitchell.url("departure", "A"), **leaver)
    decide(as_scorer, mitchell.url("change-movement", "A"), **MITCHELL | {"boards_per_round": 3})
    assert mitchell.rows.count() == (6 * 7 - 2) * 3


def test_a_result_set_aside_is_doubted_and_counts_again_when_it_fits(as_scorer, mitchell):
    type_scores(mitchell, 1, T)
    address = mitchell.url("change-movement", "A")
    decide(as_scorer, address, **MITCHELL, half_table="EW")
    assert "EW 50 counts for nobody" in as_scorer.get(mitchell.url("publish")).text
    decide(as_scorer, address, **MITCHELL)
    assert not mitchell.rows.exclude(stored_ruling="").exists()
    assert [score for _, _, score in traveller(mitchell, 1)] == T


def test_a_swapped_line_keeps_its_place_on_paper(as_scorer, mitchell):
    type_scores(mitchell, 1, T[:6])
    swap(as_scorer, mitchell, ns=1)
    answers = MITCHELL | {"half_table": "NS", "half_table_at": 3}
    decide(as_scorer, mitchell.url("change-movement", "A"), **answers)
    assert traveller(mitchell, 1)[-1] == ("8", "1", 430)
    assert [score for _, _, score in traveller(mitchell, 1)[:-1]] == T[1:6]
