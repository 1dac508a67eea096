"""A table's traveller lines beside what it has sent, in two plain queries.

Every save reads both under the lock, so neither goes through the ORM.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from django.db import connection

from scoring.bridge.facts import PairKey, PairLine
from scoring.bridge.notation import Context, Question, Reading, read, write
from scoring.bridge.refusal import Refusal
from scoring.bridge.same_result import is_same_result
from scoring.bridge.seats import Vulnerability
from scoring.bridge.table_result import Status
from scoring.models import Board, Entry, LiveTable, Meeting, Pair, Round, Section, TravellerRow
from scoring.models.live.entry import ON_ITS_LINE
from scoring.models.plain_sql import Reader
from scoring.models.session import board_facts
from scoring.models.traveller_row import ruling_of, table_result
from scoring.queries.entry import is_directors
from scoring.queries.live.settled import settled_lines

_LINES = f"""
    SELECT line.id, line.version, turn.number, board.id, board.number, board.vulnerability,
        ns.line, ns.number, ew.line, ew.number, line.stored_ruling, line.ruling_reason,
        line.status, line.score, line.contract, line.declarer, line.tricks, line.lead,
        ns.plays_for, ew.plays_for
    FROM {Section._meta.db_table} room
    JOIN {Round._meta.db_table} turn ON turn.section_id = room.id
    JOIN {Meeting._meta.db_table} meeting ON meeting.round_id = turn.id
    JOIN {TravellerRow._meta.db_table} line ON line.meeting_id = meeting.id
    JOIN {Board._meta.db_table} board ON board.id = line.board_id
    JOIN {Pair._meta.db_table} ns ON ns.id = line.ns_id
    JOIN {Pair._meta.db_table} ew ON ew.id = line.ew_id
    WHERE room.session_id = %s AND room.letter = %s AND meeting."table" = %s
"""
_ENTRIES = Reader(
    Entry,
    [
        "id",
        "key",
        "source",
        "round",
        "board",
        "text",
        "unreadable",
        "score",
        "replaces",
        "state",
        "reason",
        "row_id",
    ],
    by="table_id",
)


@lru_cache(maxsize=4096)
def reading_of(text: str, vulnerability: Vulnerability) -> Reading:
    """What a table sent, in the entry screen's notation. Nobody is there to answer a question."""
    if not text:
        return Reading(table_result(Status.PENDING, None, "", "", None, ""))
    reading = read(text.rstrip("!") + "!", Context(0, vulnerability, trick_notation="total"))
    if isinstance(reading, Question):
        raise Refusal(reading.words)
    return reading


class TableLine(NamedTuple):
    id: int
    version: int
    round: int
    board_id: int
    board: int
    marked_vulnerability: str
    ns_series: str
    ns_number: int
    ew_series: str
    ew_number: int
    stored_ruling: str
    ruling_reason: str
    status: str
    score: int | None
    contract: str
    declarer: str
    tricks: int | None
    lead: str
    ns_plays_for: str = ""
    ew_plays_for: str = ""

    @property
    def ns(self) -> str:
        return self.ns_plays_for or PairKey("", PairLine(self.ns_series), self.ns_number).label()

    @property
    def ew(self) -> str:
        return self.ew_plays_for or PairKey("", PairLine(self.ew_series), self.ew_number).label()

    @property
    def vulnerability(self) -> Vulnerability:
        return board_facts(self.board, "", self.marked_vulnerability).vulnerability

    @property
    def is_blank(self) -> bool:
        return self.status == Status.PENDING and not self.stored_ruling

    @property
    def has_directors_ruling(self) -> bool:
        return is_directors(ruling_of(self.stored_ruling), self.ruling_reason)

    @property
    def reading(self) -> Reading:
        """What was entered for the table: its result, or a plain average."""
        result = table_result(
            self.status, self.score, self.contract, self.declarer, self.tricks, self.lead
        )
        return Reading(result, None if self.has_directors_ruling else ruling_of(self.stored_ruling))

    @property
    def text(self) -> str:
        return write(self.reading, self.vulnerability)

    def agrees_with(self, text: str) -> bool:
        return is_same_result(reading_of(text, self.vulnerability), self.reading)


@dataclass(frozen=True)
class TableRecord:
    lines: list[TableLine]
    entries: list[Any]  # oldest first, as named tuples

    @classmethod
    def of(cls, table: LiveTable) -> "TableRecord":
        with connection.cursor() as cursor:
            cursor.execute(_LINES, [table.session_id, table.section, table.number])
            lines = list(map(TableLine._make, cursor.fetchall()))
        if lines and lines[0].ns_plays_for:
            settled = settled_lines(table.session)
            lines = [line for line in lines if line.id not in settled]
        return cls(lines, _ENTRIES.read(table.pk))

    def line(self, round_: int, board: int) -> TableLine | None:
        return next((x for x in self.lines if (x.round, x.board) == (round_, board)), None)

    @property
    def current_round(self) -> int | None:
        """The latest that the table has begun, or the next once that one is all entered."""
        # Only a score shows that, since a repair puts averages in rounds that are still to come.
        begun = max((x.round for x in self.lines if x.score is not None), default=0)
        return min((x.round for x in self.lines if x.is_blank and x.round >= begun), default=None)

    def id_of(self, line: TableLine) -> str | None:
        """Its entry's, or for what staff typed one that says nothing about the result."""
        if line.is_blank:
            return None
        writer = self.writer_of(line)
        return writer.key if writer else f"line-{line.id}-{line.version}"

    def standing_entries(self, line: TableLine) -> list[Any]:
        """Those that gave the line its present result, or have agreed with it since."""
        since = writer.id if (writer := self.writer_of(line)) else 0
        return [
            each
            for each in self._entries_by_line.get(line.id, ())
            if each.id >= since and line.agrees_with(each.text)
        ]

    def has_moved_on_from(self, line: TableLine) -> bool:
        """Whether a board of a later round was entered after it. A late play is still open."""
        since = writer.id if (writer := self.writer_of(line)) else 0
        return any(
            each.id > since
            for later in self.lines
            if later.round > line.round and not later.is_blank
            for each in self._entries_by_line.get(later.id, ())
        )

    def writer_of(self, line: TableLine) -> Any:
        """The entry that gave the line its present result, unless staff did."""
        sent, text = reversed(self._entries_by_line.get(line.id, ())), line.text
        return next((x for x in sent if x.state == Entry.State.SAVED and x.text == text), None)

    @cached_property
    def _entries_by_line(self) -> dict[int, list[Any]]:
        found: dict[int, list[Any]] = {}
        for each in self.entries:
            if each.state in ON_ITS_LINE:
                found.setdefault(each.row_id, []).append(each)
        return found
