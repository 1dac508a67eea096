"""The director's decisions on results that were held or that clashed. They work in any phase."""

from django.db import transaction

from scoring.actions.live.results import write_result
from scoring.bridge.notation import write
from scoring.bridge.refusal import Refusal
from scoring.models import ClubSession, Entry, Play, TravellerRow, User, editing
from scoring.models.live.entry import CLASHES, ON_ITS_LINE, WAITING
from scoring.models.locks import lock_club_of
from scoring.queries.live.table_lines import reading_of


def accept_entry(
    session: ClubSession, user: User | None, entry_id: int, row_id: int, version: int
) -> TravellerRow:
    """Puts it on a line, in place of any result there. `version` is the row's, as it was shown.

    A director's ruling on the line stays, with this beside it as the table's result.
    """
    with transaction.atomic():
        lock_club_of(session.pk)
        entry = _waiting(session, entry_id)
        if entry.unreadable:
            raise Refusal("That cannot be read. Type the result on its line, and dismiss this.")
        row = session.rows.select_related("board").filter(pk=row_id).first()
        if row is None:
            raise Refusal("That line has been removed. Choose another.")
        if row.version != version:
            now = row.ruling.words if row.ruling else row.result
            raise Refusal(f"That line has changed since it was shown, and now has {now}.")
        vulnerability = row.board.facts.vulnerability
        reading = reading_of(entry.text, vulnerability)
        with editing(session, user, board_id=row.board_id) as edit:
            write_result(edit, row, entry, reading)
        entry.state, entry.row_id, entry.is_out_of_turn = Entry.State.SAVED, row.pk, False
        entry.text, entry.score = write(reading, vulnerability), reading.result.score
        entry.save()
        Play.move_on(session.pk)
    return row


def dismiss_entry(session: ClubSession, entry_id: int) -> None:
    with transaction.atomic():
        lock_club_of(session.pk)
        entry = _waiting(session, entry_id)
        entry.state = Entry.State.DISMISSED
        entry.save()
        Play.move_on(session.pk)


def bring_back_entry(session: ClubSession, entry_id: int) -> None:
    """Undoes a dismissal. It waits for a decision again, and no line changes."""
    with transaction.atomic():
        lock_club_of(session.pk)
        entry = _entry(session, entry_id)
        if entry.state != Entry.State.DISMISSED:
            raise Refusal(f"That result for board {entry.board} has been brought back already.")
        entry.state = Entry.State.CLASHED if entry.reason in CLASHES else Entry.State.HELD
        entry.save()
        Play.move_on(session.pk)


def _entry(session: ClubSession, entry_id: int) -> Entry:
    entries = Entry.objects.filter(table__session=session).select_related("table")
    if (entry := entries.filter(pk=entry_id).first()) is None:
        raise Refusal("This session has no such result.")
    return entry


def _waiting(session: ClubSession, entry_id: int) -> Entry:
    entry = _entry(session, entry_id)
    if entry.state not in WAITING:
        done = "put on its line" if entry.state in ON_ITS_LINE else "dismissed"
        raise Refusal(f"That result for board {entry.board} has been {done} already.")
    return entry
