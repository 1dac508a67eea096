"""One repair after another. In `night`, 2EW is at table 1 in round 5, on boards 9 and 10."""

import pytest

from scoring.actions.movements import save_movement
from scoring.actions.pairs import remove_pair
from scoring.actions.rulings import give_penalty, give_ruling
from scoring.actions.sections import add_section
from scoring.actions.sessions import start_session
from scoring.actions.undo import undo
from scoring.bridge.movements.catalogue import Spec, build, with_half_table
from scoring.bridge.movements.mitchell import mitchell
from scoring.bridge.rules import Rules
from scoring.bridge.rulings import Ruling
from scoring.bridge.seats import Side
from scoring.bridge.table_result import NOT_PLAYED, TableResult
from scoring.formats.movement_table import read_movement_table
from scoring.forms.layout import LayoutForm
from scoring.forms.rulings import read_result
from tests.cast import TUESDAY
from tests.desk import decide
from tests.pages import text_of

FIVE_TABLES = {"movement": "mitchell", "tables": 5, "boards_per_round": 2, "numbering": "apart"}


def start(club, layout):
    rules = Rules(winners=2)
    return start_session(club, None, title="Pairs", date=TUESDAY, rules=rules, layout=layout)


class Desk:
    def __init__(self, client, session):
        self.client, self.session = client, session

    def pair(self, label):
        return self.session.pairs.get(section__letter="A", number=label[0], line=label[1:])

    def row(self, board, ns):
        return self.session.rows.get(board__number=board, ns=self.pair(ns))

    def type(self, board, ns, result):
        row = self.row(board, ns)
        row.result = TableResult.of_score(result) if isinstance(result, int) else result
        row.save()

    def send(self, page, **answers):
        return decide(self.client, self.session.url(page, "A"), **answers)

    def leave(self, label, round_, missed="plus-and-minus"):
        self.send("departure", pair=self.pair(label).pk, round=round_, missed=missed)

    def arrive(self, label, round_, missed="plus-and-minus"):
        self.send("arrival", pair=label, round=round_, missed=missed)

    def cancel(self, round_, **more):
        self.send("cancel-rounds", round=round_, **more)

    def wrong_board_answers(self, board, ns, ew, result):
        return {"board": board, "ns": self.pair(ns).pk, "ew": self.pair(ew).pk, "result": result}

    def wrong_board(self, *what, **more):
        answers = self.wrong_board_answers(*what) | more
        decide(self.client, self.session.url("wrong-board"), **answers)

    def refusal_of_wrong_board(self, *what):
        page = self.client.post(self.session.url("wrong-board"), self.wrong_board_answers(*what))
        return page.context["form"].non_field_errors()[0]

    def take_back(self, kind):
        decide(self.client, self.session.url("take-back", self.session.incidents.get(kind=kind).pk))

    def awards(self, percent):
        """Each board and pair that has it."""
        return sorted(
            (row.board.number, pair.label)
            for row in self.session.rows.exclude(stored_ruling="")
            for side, pair in ((Side.NS, row.ns), (Side.EW, row.ew))
            if getattr(row.ruling.award(side), "percent", None) == percent
        )

    def rounds_of(self, label):
        rows = self.session.rows.filter(ew=self.pair(label))
        return sorted(set(rows.values_list("round", flat=True)))


@pytest.fixture
def night(club, as_scorer):
    return Desk(as_scorer, start(club, mitchell(5, 5, 2)))


def test_averages_stay_with_the_absent_pair_when_the_movement_changes(night):
    night.leave("2EW", 5)
    night.arrive("4EW", 2)
    night.send("change-movement", **FIVE_TABLES | {"boards_per_round": 3})
    late, gone = [(n, "4EW") for n in (10, 11, 12)], [(n, "2EW") for n in (13, 14, 15)]
    assert night.awards(40) == late + gone


def test_two_pairs_that_have_gone_get_nothing_from_each_other(night):
    night.leave("2EW", 5)
    night.leave("1NS", 5)
    assert night.awards(60) == []
    assert night.awards(40) == [(9, "1NS"), (9, "2EW"), (10, "1NS"), (10, "2EW")]


def test_a_cancelled_round_takes_its_averages_along(night):
    night.leave("2EW", 5)
    night.cancel(5)
    assert not night.session.rows.filter(round=5).exists()


def test_a_wrong_board_is_cancelled_with_the_round_that_it_was_played_in(night):
    night.wrong_board(1, "1NS", "2EW", "420")
    night.cancel(5, void_results="on")
    assert night.session.rows.get(score=420).ruling.words == "not scored"


def test_a_pair_is_not_deprived_of_a_board_in_a_cancelled_round(night):
    # Board 1 is due for 1NS v 1EW in round 1, and for 2NS v 3EW in round 5.
    night.wrong_board(1, "1NS", "3EW", "420")
    assert night.awards(60) == [(1, "1EW"), (1, "2NS")]
    night.cancel(5)
    assert night.awards(60) == [(1, "1EW")]


def test_a_late_arrival_brings_no_removed_line_back(night):
    night.leave("2EW", 4, "sit-out")
    night.cancel(5)
    night.client.post(night.session.url("edit-board", 3), {"number": 23})
    night.client.post(night.session.url("remove-board", 4))
    night.arrive("2EW", 2, "sit-out")
    night.arrive("3EW", 2, "sit-out")
    assert night.rounds_of("2EW") == [2, 3]
    assert night.rounds_of("3EW") == [2, 3, 4]
    assert not night.session.boards.filter(number__in=[3, 4]).exists()


def test_a_pair_that_was_given_up_on_can_still_arrive(night):
    night.leave("2EW", 1, "sit-out")
    night.arrive("2EW", 3, "sit-out")
    assert night.rounds_of("2EW") == [3, 4, 5]


def test_a_pair_cannot_leave_before_it_came(night):
    night.arrive("2EW", 4)
    answers = {"pair": night.pair("2EW").pk, "round": 2, "missed": "plus"}
    page = night.client.post(night.session.url("departure", "A"), answers)
    assert "recorded as arriving for round 4" in page.text


def test_a_removed_pair_stays_removed_when_the_movement_changes(night):
    remove_pair(night.pair("2EW"), None)
    night.send("change-movement", **FIVE_TABLES | {"boards_per_round": 3})
    assert night.session.pairs.count() == 9


def test_a_renumbered_board_gives_way_to_a_movement_that_needs_its_number(night):
    night.type(3, "2NS", 420)
    night.client.post(night.session.url("edit-board", 3), {"number": 12})
    night.send("change-movement", **FIVE_TABLES | {"boards_per_round": 3})
    assert night.session.rows.count() == 15 * 5
    assert night.row(12, "2NS").score == 420


def test_an_equal_score_is_not_taken_for_the_same_result(night):
    night.type(1, "1NS", 420)
    assert "nobody counts twice" in night.refusal_of_wrong_board(1, "1NS", "2EW", "420")


def test_a_result_typed_where_it_was_expected_moves_when_asked(night):
    night.type(1, "1NS", 420)
    night.wrong_board(1, "1NS", "2EW", "420", already_typed="on")
    assert night.session.rows.get(score=420).ew.label == "2EW"


def test_the_same_score_on_a_later_rounds_line_moves_unasked(night):
    # 1NS and 1EW meet in round 1. Board 3 reaches 1NS in round 2.
    night.type(3, "1NS", 420)
    night.wrong_board(3, "1NS", "1EW", "420")
    assert night.session.rows.get(score=420).ew.label == "1EW"
    assert night.awards(60) == [(3, "4NS"), (3, "5EW")]


def test_a_result_that_moves_keeps_its_contract(night):
    night.type(3, "1NS", read_result("4S N 10", night.session.boards.get(number=3)))
    night.wrong_board(3, "1NS", "1EW", "420")
    assert night.session.rows.get(score=420).result.tricks == 10


@pytest.mark.parametrize("tick", [{}, {"already_typed": "on"}])
def test_an_earlier_result_stands_beside_the_line_that_could_move(night, tick):
    # 1NS and 5EW meet in round 2. Board 9 was 5EW's in round 1, and is 1NS's in round 5.
    night.type(9, "5NS", 420)
    night.type(9, "1NS", 420)
    answers = night.wrong_board_answers(9, "1NS", "5EW", "420") | tick
    page = night.client.post(night.session.url("wrong-board"), answers)
    assert "5NS v 5EW already has a result" in page.text
    assert "tick that" not in page.text


def test_a_wrong_board_whose_line_was_removed_is_replaced_by_its_correction(night):
    night.wrong_board(3, "1NS", "1EW", "420")
    night.session.rows.get(score=420).delete()
    night.wrong_board(3, "1NS", "3EW", "420")
    assert night.session.incidents.get().opponents.label == "3EW"
    assert night.awards(60) == [(3, "5EW"), (3, "5NS")]
    assert night.row(3, "4NS").ew.label == "1EW"


def test_a_wrong_board_does_not_replace_an_assigned_score(night):
    give_ruling(night.row(1, "1NS"), None, Ruling.parse("100% 450"), "Misinformation")
    assert "already has an adjusted score" in night.refusal_of_wrong_board(1, "1NS", "2EW", "420")


def test_swapping_the_room_leaves_a_table_that_is_swapped_already(night):
    decide(night.client, night.session.url("swap", night.row(1, "1NS").pk), reach="table")
    decide(night.client, night.session.url("swap", night.row(3, "2NS").pk), reach="room")
    assert {row.ns.line for row in night.session.rows.filter(round=1)} == {"EW"}


def test_so_it_does_with_no_movement(night):
    night.type(1, "1NS", 420)
    night.type(3, "2NS", 90)
    night.send("change-movement", movement="none", boards=10, numbering="apart")
    decide(night.client, night.session.url("swap", night.row(1, "1NS").pk), reach="table")
    decide(night.client, night.session.url("swap", night.row(3, "2NS").pk), reach="room")
    assert sorted(row.ns.label for row in night.session.rows.all()) == ["1EW", "2EW"]


def test_a_swapped_round_stays_swapped_through_other_repairs(night):
    night.leave("2EW", 5, "sit-out")
    decide(night.client, night.session.url("swap", night.row(1, "2NS").pk), reach="room")
    night.take_back("left")
    night.send("change-movement", **FIVE_TABLES | {"boards_per_round": 3})
    assert [row.ns.line for row in night.session.rows.filter(round=5)] == ["EW"] * 15


def test_going_home_gives_average_plus_where_not_played_was_typed(night):
    night.type(9, "1NS", NOT_PLAYED)
    night.leave("2EW", 5, "plus")
    assert night.awards(60) == [(9, "1NS"), (10, "1NS")]


def test_an_average_that_the_director_changed_stays_changed(night):
    night.leave("2EW", 5)
    give_ruling(night.row(9, "1NS"), None, Ruling.parse("A5050"), "Taken ill")
    give_ruling(night.row(10, "1NS"), None, None, "No award")
    night.arrive("2EW", 2, "sit-out")
    night.send("change-movement", **FIVE_TABLES)
    assert night.awards(50) == [(9, "1NS"), (9, "2EW")]
    assert night.awards(60) == []


@pytest.mark.parametrize("bye", ["with its boards", "without them", "left out"])
@pytest.mark.parametrize("seat", ["5EW", "5NS"])
def test_a_late_pair_fills_the_bye_of_an_uploaded_movement(club, as_scorer, seat, bye):
    lines = ["round,table,ns,ew,boards"]
    for round_, table, ns, ew, boards in mitchell(5, 5, 2).seatings:
        pairs = ["bye" if key.label() == seat else str(key.number) for key in (ns, ew)]
        played = f"{boards[0]}-{boards[1]}" * (bye == "with its boards" or "bye" not in pairs)
        if played or bye != "left out":
            lines.append(",".join([str(round_), str(table), *pairs, played]))
    saved = save_movement(club, "Blue", read_movement_table("\n".join(lines).encode(), "Blue"))
    desk = Desk(as_scorer, start(club, saved.movement))
    desk.arrive(seat, 3)
    assert desk.session.rows.count() == 50 - 4
    desk.send("change-movement", movement=f"saved-{saved.pk}")
    assert desk.session.rows.count() == 50 - 4


@pytest.mark.parametrize(
    "layout",
    [
        build(Spec("howell", 4, None, 3)),
        build(Spec("howell", 6, 9)),
        build(Spec("hesitation", 5)),
        build(Spec("web", 10, 8)),
        build(Spec("relay", 6, 5, 4, 1)).numbered_on(),
        with_half_table(build(Spec("mitchell", 8, None, 3, 2)), Side.NS, 3),
    ],
    ids=lambda layout: layout.name,
)
def test_change_the_movement_opens_with_that_sections_own(night, club, layout):
    night.send("change-movement", **FIVE_TABLES)
    add_section(night.session, None, layout)
    shown = night.client.get(night.session.url("change-movement", "B")).context["form"]
    sent = LayoutForm({box.name: box.value() for box in shown if box.value() is not None}, club)
    assert sent.is_valid()
    assert sent.layout == layout


def test_with_two_sections_a_pair_has_its_letter(night):
    add_section(night.session, None, mitchell(3, 3, 2))
    give_penalty(night.pair("3EW"), None, 25, "Slow")
    night.leave("2EW", 5)
    night.type(1, "1NS", 420)
    assert night.row(9, "1NS").ruling_reason == "Pair A2EW had left."
    assert "A1NS v A1EW already" in night.refusal_of_wrong_board(1, "1NS", "2EW", "90")
    assert "Penalty for A3EW" in text_of(night.client.get(night.session.url("desk")))
    assert "Gave pair A3EW a penalty" in text_of(night.client.get(night.session.url("history")))


def test_the_desk_lists_the_facts(night):
    night.leave("2EW", 5, "plus")
    night.cancel(5)
    desk = text_of(night.client.get(night.session.url("desk")))
    assert "Pair 2EW went home before round 5 (average-plus for their opponents)" in desk
    assert "Play was cancelled from round 5 (results played stand)" in desk


def test_taking_back_a_cancelled_round_restores_the_ruling_that_it_covered(night):
    night.type(9, "1NS", 420)
    give_ruling(night.row(9, "1NS"), None, Ruling.parse("100% 450"), "A revoke")
    night.cancel(5, void_results="on")
    night.take_back("cancelled")
    assert night.row(9, "1NS").ruling == Ruling.parse("100% 450")
    assert night.session.rows.count() == 50


def test_taking_back_twice_says_so(night):
    night.cancel(5)
    address = night.session.url("take-back", night.session.incidents.get().pk)
    night.take_back("cancelled")
    assert "taken back already" in night.client.get(address, follow=True).text


def test_taking_back_a_filled_seat_empties_it_unless_the_pair_has_played(club, as_scorer):
    desk = Desk(as_scorer, start(club, with_half_table(mitchell(5, 5, 2))))
    desk.arrive("5EW", 2)
    desk.type(3, "1NS", 420)
    address = desk.session.url("take-back", desk.session.incidents.get().pk)
    assert "has a result on board 3" in as_scorer.post(address, {}).text
    undo(desk.session, None, 3)
    desk.take_back("joined")
    assert desk.session.sections.get().movement.missing.label() == "5EW"
    assert desk.session.rows.count() == 40


def test_an_undo_out_of_order_shows_and_does_only_what_is_still_due(night):
    night.leave("2EW", 4, "sit-out")
    night.cancel(5)
    address = night.session.url("undo", 2)
    shown = [detail.words for detail in night.client.get(address).context["plan"].details]
    assert shown[1:] == ["Board 5, 5NS v 2EW: added", "Board 6, 5NS v 2EW: added"]
    night.client.post(address)
    assert night.rounds_of("2EW") == [1, 2, 3, 4]


def test_an_undo_does_not_bring_a_fact_back_beside_its_replacement(night):
    night.leave("2EW", 3)
    night.take_back("left")
    night.leave("2EW", 5)
    refusal = night.client.get(night.session.url("undo", 3)).context["refusal"]
    assert "went home before round 5" in refusal


def test_an_undo_does_not_bring_a_result_back_against_the_old_movements_opponents(night):
    night.type(3, "2NS", 420)
    night.client.post(night.session.url("remove-board", 3))
    night.send("change-movement", **FIVE_TABLES | {"boards_per_round": 3})
    refusal = night.client.get(night.session.url("undo", 3)).context["refusal"]
    assert "the movement has been changed since" in refusal
