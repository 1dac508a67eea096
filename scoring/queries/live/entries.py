"""What tables have sent that the director should see."""

from dataclasses import dataclass

from django.db.models import Q

from scoring.bridge.same_result import is_same_result
from scoring.bridge.seats import vulnerability_of
from scoring.models import ClubSession, Entry, TravellerRow
from scoring.models.change import device_words
from scoring.models.live.entry import WAITING
from scoring.queries.entry import reading_on
from scoring.queries.live.table_lines import reading_of
from scoring.queries.results import one_moment


@dataclass(frozen=True)
class WaitingEntry:
    entry: Entry
    # Where it might go, likeliest first. Each comes with its board, and its pairs' section.
    lines: list[TravellerRow]
    # The first of them, if it is for this board and has these pairs, whichever way they sit.
    line: TravellerRow | None

    @property
    def why(self) -> str:
        return Entry.Reason(self.entry.reason).label

    @property
    def device(self) -> str:
        table = self.entry.table
        return device_words(self.entry.source, f"{table.section}{table.number}")

    @property
    def words(self) -> str:
        """“4S= by N, NS 420”."""
        if self.entry.unreadable:
            return f"“{self.entry.unreadable}”"
        board = self.line.board.facts.vulnerability if self.line else None
        reading = reading_of(self.entry.text, board or vulnerability_of(self.entry.board))
        if not self.entry.text:
            return "erase the result"
        return reading.average.words if reading.average else str(reading.result)


def waiting_entries(session: ClubSession) -> list[WaitingEntry]:
    """Held and clashing, oldest first, in any phase. One whose line has come to hold the same
    result needs no decision, and is left out."""
    return _off_their_lines(session, WAITING)


def dismissed_entries(session: ClubSession) -> list[Entry]:
    """Those that would need a decision if they were brought back, latest first."""
    return [each.entry for each in reversed(_off_their_lines(session, (Entry.State.DISMISSED,)))]


def _off_their_lines(session: ClubSession, states: tuple[Entry.State, ...]) -> list[WaitingEntry]:
    with one_moment():
        waiting = Entry.objects.filter(table__session=session, state__in=states)
        if not (entries := list(waiting.select_related("table").order_by("pk"))):
            return []
        near = (
            Q(board__number__in={each.board for each in entries})
            | Q(pk__in={each.row_id for each in entries if each.row_id})
            | Q(round__in={x.round for x in entries}, table__in={x.table.number for x in entries})
        )
        rows = list(
            session.rows.filter(near)
            .select_related("board", "ns__section", "ew__section")
            .order_by("board__number", "ns__number", "pk")
        )
    found = (_with_lines(entry, rows) for entry in entries)
    return [each for each in found if not _is_on_its_line(each)]


def entries_out_of_turn(session: ClubSession) -> list[Entry]:
    """Results that were saved for another round than their table's current one, oldest first."""
    saved = Entry.objects.filter(table__session=session, state=Entry.State.SAVED)
    return list(saved.filter(is_out_of_turn=True).select_related("table").order_by("pk"))


def _with_lines(entry: Entry, rows: list[TravellerRow]) -> WaitingEntry:
    if entry.unreadable:
        return WaitingEntry(entry, [], None)

    def likeness(row: TravellerRow) -> tuple[bool, ...]:
        has_pairs = {row.ns.short_label, row.ew.short_label} == {entry.ns, entry.ew}
        has_board = row.board.number == entry.board
        is_there = (row.round, row.table) == (entry.round, entry.table.number)
        is_its_own = has_pairs and (has_board or row.pk == entry.row_id)
        return is_its_own, has_board and is_there, has_pairs and is_there, is_there, has_board

    in_section = (row for row in rows if row.ns.section.letter == entry.table.section)
    lines = sorted((row for row in in_section if any(likeness(row))), key=likeness, reverse=True)
    return WaitingEntry(entry, lines, lines[0] if lines and likeness(lines[0])[0] else None)


def _is_on_its_line(waiting: WaitingEntry) -> bool:
    if (row := waiting.line) is None:
        return False
    sent = reading_of(waiting.entry.text, row.board.facts.vulnerability)
    return is_same_result(sent, reading_on(row))
