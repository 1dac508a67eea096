"""Passing on what Bridgemates say about each board, by the same write as a phone's.

Neither a file nor the connector's queue gives a result an id. So only the latest word on a board
is passed on, and only if it is not what they last said. Hearing it all again changes nothing.
"""

from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from django.db import transaction

from scoring.actions.live.results import SentResult, receive
from scoring.bridge.facts import Line
from scoring.bridge.grouped import grouped
from scoring.bridge.notation import Reading, write
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import vulnerability_of
from scoring.formats.bws.progress import Place
from scoring.models import ClubSession, Entry, LiveTable, Play, Source, editing
from scoring.models.live.entry import ON_ITS_LINE, WAITING
from scoring.models.locks import lock_club_of
from scoring.queries.live.table_lines import TableRecord


class Said(NamedTuple):
    place: Place
    line: Line | None  # None when it is erased


def pass_on(session: ClubSession, heard: Iterable[Said], notes: list[str]) -> int:
    """Returns how many were news. Each is committed by itself, so others never wait for long."""
    earlier, count = _entries_by_place(session), 0
    tables = {(table.section, table.number): table for table in session.live_tables.all()}
    # By round, or a table's results would seem to be out of turn.
    for place, line in sorted(dict(heard).items(), key=lambda said: said[0].round):
        if _is_news(line, earlier.get(place, [])):
            try:
                with transaction.atomic():
                    lock_club_of(session.pk)
                    table = tables.get(place[:2]) or _table_at(session, place)
                    count += _pass_on(session, table, place, line)
            except Refusal as refusal:
                notes.append(f"{place}: {refusal}")
    return count


def standing_pairs(session: ClubSession) -> dict[Place, set[str]]:
    """The ids of the pairs, wherever the Bridgemates' last word was a result."""
    last = {place: entries[-1] for place, entries in _entries_by_place(session).items()}
    return {place: {entry.ns, entry.ew} for place, entry in last.items() if entry.text}


def _table_at(session: ClubSession, place: Place) -> LiveTable:
    return session.live_tables.get_or_create(section=place.section, number=place.table)[0]


def _entries_by_place(session: ClubSession) -> dict[Place, list[Entry]]:
    entries = Entry.objects.filter(table__session=session, source=Source.BRIDGEMATE)
    in_order = entries.select_related("table").order_by("pk")
    return grouped(in_order, lambda x: Place(x.table.section, x.table.number, x.round, x.board))


def _words(line: Line | None) -> tuple[str, str, str]:
    if line is None:
        return "", "", ""
    text = write(Reading(line.result, line.ruling), vulnerability_of(line.board))
    return text, line.ns.label(), line.ew.label()


def _digest(line: Line | None) -> str:
    return sha256(repr(_words(line)).encode()).hexdigest()[:16]


def _is_news(line: Line | None, earlier: list[Entry]) -> bool:
    return not earlier[-1].key.endswith(_digest(line)) if earlier else line is not None


def _pass_on(session: ClubSession, table: LiveTable, place: Place, line: Line | None) -> bool:
    here = table.entries.filter(source=Source.BRIDGEMATE, round=place.round, board=place.board)
    if not _is_news(line, earlier := list(here.order_by("pk"))):
        return False  # another process was first
    had_its_line = [entry for entry in earlier if entry.state in ON_ITS_LINE and entry.text]
    replaces, count = _uploaded(session, had_its_line), len(earlier)
    if line and had_its_line and had_its_line[-1].ns == line.ew.label() and earlier[-1].text:
        _receive(table, place, None, count, replaces)  # only a blank line is turned
        count += 1
    if line:
        _turn_line(session, table, place, line, had_its_line)
    key = _receive(table, place, line, count, replaces)
    if earlier:  # the director need not decide on what the table has taken back
        outdated = here.exclude(key=key) if line or had_its_line else here
        if outdated.filter(state__in=WAITING).update(state=Entry.State.DISMISSED):
            Play.move_on(session.pk)
    return True


def _uploaded(session: ClubSession, had_its_line: list[Entry]) -> str:
    """The key of a result that an upload of the file had put there first, and so is not staff's."""
    if not had_its_line or had_its_line[-1].state != Entry.State.AGREED:
        return ""
    version = session.rows.filter(pk=had_its_line[-1].row_id or 0).values("version")
    uploads = session.changes.filter(action__in=("session.import", "session.update"))
    return had_its_line[-1].key if uploads.filter(revision__in=version).exists() else ""


def _receive(table: LiveTable, place: Place, line: Line | None, count: int, replaces: str) -> str:
    key = f"bridgemate-{place.round}-{place.board}-{count}-{_digest(line)}"
    sent = SentResult(key, place.round, place.board, *_words(line), replaces)
    receive(table, sent, Source.BRIDGEMATE)
    return key


def _turn_line(
    session: ClubSession, table: LiveTable, place: Place, line: Line, had_its_line: list[Entry]
) -> None:
    """A Bridgemate can say that the pairs sat the wrong way round, and can take that back."""
    due = TableRecord.of(table).line(place.round, place.board)
    if not (due and due.is_blank and (due.ew, due.ns) == (line.ns.label(), line.ew.label())):
        return
    rows = session.rows.filter(session__live_since__isnull=False, session__published_at=None)
    row = rows.filter(pk=due.id).select_related("meeting", "ns", "ew").first()
    if not (row and row.meeting):
        return
    is_as_planned = row.ns_id == row.meeting.ns_id
    if is_as_planned or any(entry.ns == due.ns for entry in had_its_line):
        summary = f"{place}: the pairs sat the other way round"
        with editing(session, None, summary, "line.save", row.board_id) as edit:
            edit.source, edit.table = Source.BRIDGEMATE, f"{place.section}{place.table}"
            row.ns, row.ew = row.ew, row.ns
            row.save()
