"""A result that was waiting on a phone, and the director's decision on it."""

import pytest

from scoring.actions.attendance import arrive_late, cancel_rounds, leave_early
from scoring.actions.boards import mark_board, remove_board, renumber_board
from scoring.actions.live.held import accept_entry, dismiss_entry
from scoring.actions.live.play import go_live
from scoring.actions.movement_change import change_movement
from scoring.actions.repairs import Reach, swap_direction
from scoring.actions.rulings import give_ruling
from scoring.actions.sections import add_section
from scoring.actions.sessions import publish
from scoring.actions.undo import undo
from scoring.bridge.movements.howell import howell
from scoring.bridge.movements.mitchell import mitchell
from scoring.bridge.night import Missed
from scoring.bridge.refusal import Refusal
from scoring.bridge.rulings import Ruling
from scoring.bridge.seats import Seat, Vulnerability
from scoring.queries.live.entries import waiting_entries
from tests.cast import start_mitchell
from tests.live.tables import Table, type_on


@pytest.fixture
def table(live):
    return Table(live, 1)


def move(session, movement):
    change_movement(session.sections.get(), None, movement, {})


def board(session, number):
    return session.boards.get(number=number)


def pair(session, number):
    return session.pairs.get(number=number)


# Table 1's third round is 1 v 13, on boards 5 and 6.
REPAIRS = {
    "another movement": lambda s: move(s, howell(7, 13, 2)),
    "other boards": lambda s: move(s, mitchell(7, 7, 3).numbered_on()),
    "fewer rounds": lambda s: move(s, mitchell(7, 2, 2).numbered_on()),
    "swapped": lambda s: swap_direction(Table(s, 1).line(3), None, Reach.TABLE),
    "renumbered": lambda s: renumber_board(board(s, 5), None, 25),
    "board removed": lambda s: remove_board(board(s, 5), None),
    "cancelled": lambda s: cancel_rounds(s.sections.get(), None, 3, void_results=False),
    "sit-out": lambda s: leave_early(pair(s, 13), None, 3, Missed.SIT_OUT),
    "averages": lambda s: leave_early(pair(s, 13), None, 3, Missed.PLUS_AND_MINUS),
    "late": lambda s: arrive_late(s.sections.get(), None, pair(s, 13).key, 4, Missed.PLUS),
}


@pytest.mark.parametrize("repair", REPAIRS)
def test_a_result_that_no_longer_fits_goes_to_the_director(live, table, repair):
    entry = table.entry(3)
    REPAIRS[repair](live)
    assert table.send(entry).status_code == 202
    assert [each.entry.key for each in waiting_entries(live)] == [entry["id"]]
    assert not live.rows.exclude(score=None).exists()


def test_a_repair_does_not_make_an_impossible_result_possible(live, table):
    REPAIRS["cancelled"](live)
    assert table.send(table.entry(board=9)).status_code == 400


def test_a_result_that_still_fits_reaches_its_pairs(live, table):
    entry = table.entry(2)
    REPAIRS["fewer rounds"](live)
    assert table.send(entry).status_code == 200
    assert live.rows.values_list("ns__number", "ew__number").get(score=420) == (1, 14)


def test_a_result_from_before_a_repair_was_undone_goes_to_the_director(live, table):
    REPAIRS["other boards"](live)
    entry = table.entry(3)
    undo(live, None, live.changes.first().revision)
    assert table.send(entry).status_code == 202


def test_a_result_from_before_a_second_section_reaches_its_line(live, table):
    entry = table.entry()
    add_section(live, None, mitchell(3, 3, 2).numbered_on())
    assert table.send(entry).status_code == 200
    assert live.rows.get(score=420).ns.label == "A1"


def test_a_result_is_scored_as_its_board_is_marked(live, table):
    entry = table.enter()
    mark_board(board(live, 1), None, Seat.NORTH, Vulnerability.BOTH, "Old boards")
    assert table.send(table.entry()).json() == {"score": 620}
    assert table.ids()[table.line().pk] == entry["id"]


def test_a_swap_leaves_a_table_its_id_and_its_correction(live, table):
    entry = table.enter()
    swap_direction(table.line(), None, Reach.TABLE)
    assert table.send(entry).status_code == 200
    table.enter(tricks=11, replaces=entry["id"])
    assert (table.line().ns.number, table.line().score) == (8, 450)


def held_after(repair, session):
    table = Table(session, 1)
    entry = table.entry(3)
    REPAIRS[repair](session)
    table.send(entry)
    (waiting,) = waiting_entries(session)
    return entry, waiting


def accept(session, waiting, row, user=None):
    accept_entry(session, user, waiting.entry.pk, row.pk, row.version)


def test_the_likeliest_line_is_that_of_the_pairs_who_played_it(live, table):
    entry, waiting = held_after("swapped", live)
    assert (waiting.words, waiting.device) == ("4S= by N, NS 620", "phone at table A1")
    assert waiting.line == table.line(3)
    accept(live, waiting, waiting.line)
    assert (table.line(3).score, waiting_entries(live)) == (620, [])
    assert table.send(entry).status_code == 200
    assert table.ids()[waiting.line.pk] == entry["id"]


def test_a_result_is_accepted_onto_a_renumbered_board_at_its_vulnerability(live, table):
    _, waiting = held_after("renumbered", live)
    assert waiting.line is None  # the director must say which board it was
    (row,) = [each for each in waiting.lines if each.board.number == 25]
    accept(live, waiting, row)
    assert live.rows.get(pk=row.pk).score == 420  # only East-West are vulnerable on 25


@pytest.fixture
def clash(live, table):
    table.enter()
    table.send(table.entry(tricks=11))
    return waiting_entries(live)[0]


def test_accepting_a_clash_replaces_the_result_and_can_be_undone(live, table, clash, director):
    accept(live, clash, clash.line, director)
    change = live.changes.first()
    assert (table.line().score, change.author) == (450, "phone at table A1, accepted by dora")
    undo(live, director, change.revision)
    assert table.line().score == 420


@pytest.mark.parametrize("second", ["accept", "dismiss"])
@pytest.mark.parametrize(
    ("first", "done"), [("accept", "put on its line"), ("dismiss", "dismissed")]
)
def test_only_the_first_of_two_directors_decides(live, table, clash, first, second, done):
    decide = {
        "accept": lambda: accept(live, clash, clash.line),
        "dismiss": lambda: dismiss_entry(live, clash.entry.pk),
    }
    decide[first]()
    with pytest.raises(Refusal, match=f"has been {done} already"):
        decide[second]()
    assert table.line().score == (450 if first == "accept" else 420)


def test_a_line_that_has_changed_since_it_was_shown_is_not_overwritten(live, table, clash):
    type_on(table.line(), "-50")
    with pytest.raises(Refusal, match="now has EW 50"):
        accept(live, clash, clash.line)
    assert len(waiting_entries(live)) == 1


def test_a_clash_needs_no_decision_once_the_scorer_has_typed_its_result(live, table, clash):
    type_on(table.line(), "450")
    assert waiting_entries(live) == []


def test_an_accepted_result_goes_beside_a_ruling(live, table, clash):
    give_ruling(table.line(), None, Ruling.artificial(60, 40), "Fouled hand")
    accept(live, clash, table.line())
    assert (table.line().score, table.line().ruling) == (450, Ruling.artificial(60, 40))


def test_nothing_is_settled_through_another_session(club, live, clash):
    other = start_mitchell(club, 3, 3, 1)
    go_live(other, None)
    with pytest.raises(Refusal, match="no such result"):
        dismiss_entry(other, clash.entry.pk)
    with pytest.raises(Refusal, match="line has been removed"):
        accept(live, clash, other.rows.first())


def test_accepting_after_publishing_is_a_correction_that_names_nobody(
    live, table, director, client
):
    entry = table.entry()
    publish(live, None)
    table.send(entry)
    (waiting,) = waiting_entries(live)
    accept(live, waiting, waiting.line, director)
    assert live.changes.first().is_correction
    page = client.get(live.url("traveller", 1)).text
    assert "420" in page
    assert "dora" not in page


def test_waiting_entries_take_as_many_queries_however_many(live, django_assert_max_num_queries):
    tables = [Table(live, number) for number in range(1, 8)]
    entries = [each.entry() for each in tables]
    publish(live, None)
    for each, entry in zip(tables, entries, strict=True):
        each.send(entry)
    with django_assert_max_num_queries(4):
        shown = [(x.words, x.why, x.device, x.line.ns.key) for x in waiting_entries(live)]
    assert len(shown) == 7
