"""A session with a long history. It calls only what 1.0.0 offers, so any release can store it."""

from scoring.actions import attendance, boards, doubts, pairs, repairs, rulings, sections, sessions
from scoring.actions.hand_records import attach_deals
from scoring.actions.movement_change import change_movement
from scoring.actions.travellers import TypedLine, save_line
from scoring.actions.undo import undo
from scoring.bridge.movements.mitchell import mitchell
from scoring.bridge.rules import Method, Rules
from scoring.bridge.rulings import Ruling
from scoring.bridge.seats import Seat, Vulnerability
from scoring.bridge.table_result import TableResult
from scoring.demo.deals import demo_deals
from scoring.queries.check import check_of
from tests.cast import TUESDAY, start_mitchell


def play_busy_night(club):
    session = start_mitchell(club, tables=5, rounds=5)
    section, missed = session.sections.get(), attendance.Missed

    def board(number):
        return session.boards.get(number=number)

    def pair(number):
        return section.pairs.get(number=number)

    def type_in(row, text, **more):
        typed = TypedLine(str(row.ns.number), str(row.ew.number), text, row.pk, row.version, **more)
        save_line(section, row.board, None, typed)

    def first_row(number):
        return board(number).rows.earliest("round")

    pairs.name_pairs(session, None, {(pair(1).pk, "first_player"): "Una Vale"})
    change_movement(section, None, mitchell(5, 5, 3).numbered_on(), {})
    for number in (1, 2, 4):
        for row, text in zip(board(number).rows.order_by("round"), ["110", "-100"], strict=False):
            type_in(row, text)
    type_in(first_row(1), "450")
    type_in(first_row(5), "", remove=True)
    repairs.swap_direction(first_row(2), None, repairs.Reach.BOARD)
    attendance.arrive_late(section, None, pair(8).key, 2, missed.PLUS)
    attendance.leave_early(pair(10), None, 4, missed.PLUS_AND_MINUS)
    attendance.cancel_rounds(section, None, 5, void_results=False)
    repairs.record_wrong_board(board(7), None, pair(1), pair(6), TableResult.of_score(620))
    boards.add_boards(session, None, [20])
    boards.renumber_board(board(4), None, 21)
    boards.mark_board(board(1), None, Seat.WEST, Vulnerability.NONE, "Board 1, 2 v 3: misprint")
    boards.remove_board(board(14), None)
    attach_deals(session, None, demo_deals()[:2])
    doubt = check_of(session).open[0].key
    doubts.accept_doubt(session, None, doubt)
    doubts.reopen_doubt(session, None, doubt)
    sessions.publish(session, None)
    rulings.give_ruling(first_row(1), None, Ruling.parse("A6040"), "Removed board too soon")
    rulings.foul_board(board(2), None, [first_row(2).pk], "Two cards")
    rulings.give_penalty(pair(2), None, 25, "Slow play")
    rulings.withdraw_penalty(pair(2).penalties.get(), None)
    undo(session, None, session.changes.first().revision)
    rulings.set_ranked(pair(3), None, False, "Stand-by pair")
    renumbered = pair(9)
    renumbered.number = 19
    pairs.save_pair(renumbered, None)
    pairs.remove_pair(pair(4), None)
    added = sections.add_section(session, None, mitchell(3, 3, 2))
    sections.remove_section(added, None)
    butler = Rules(method=Method.BUTLER)
    sessions.change_details(session, None, title="IMPs", date=TUESDAY, rules=butler)
    sessions.unpublish(session, None)
    sessions.delete_session(session, None)
    sessions.restore_session(session, None)
    return session
