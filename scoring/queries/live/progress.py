"""Where every table of a session has got to, in a fixed number of queries and with no result."""

import datetime
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low, mode
from typing import NamedTuple

from django.db.models import Max, Q

from scoring.bridge.grouped import grouped
from scoring.bridge.movements.movement import numbered
from scoring.bridge.table_result import Status
from scoring.models import ClubSession, Source
from scoring.queries.live.settled import settled_lines
from scoring.queries.results import one_moment


class DueLine(NamedTuple):
    id: int
    round: int
    board: int
    is_in: bool
    # An award can be given ahead of its round, so only a score shows that a table has got there.
    was_played: bool
    is_settled: bool  # with its whole match, so it is in, but is not counted as a result


@dataclass(frozen=True)
class TableProgress:
    section: str
    number: int
    label: str  # `3`, or `B3` where there are several sections
    lines: list[DueLine]  # by round, then board
    heard_at: datetime.datetime | None  # from a phone

    @cached_property
    def round(self) -> int | None:
        """The latest that it has begun, or the next once that is all in. None at the end."""
        begun = max((line.round for line in self.lines if line.was_played), default=0)
        return next((line.round for line in self.waiting if line.round >= begun), None)

    @cached_property
    def waiting(self) -> list[DueLine]:
        return [line for line in self.lines if not line.is_in]

    @property
    def owed(self) -> list[DueLine]:
        """Left behind in a round from which the table has moved on."""
        return [line for line in self.waiting if self.round is None or line.round < self.round]

    def lines_in(self, round_: int | None) -> list[DueLine]:
        return [line for line in self.lines if line.round == round_]

    def waiting_up_to(self, round_: int) -> list[DueLine]:
        """Or up to its own round, if that is later."""
        if self.round is None:
            return self.waiting
        return [line for line in self.waiting if line.round <= max(round_, self.round)]


@dataclass(frozen=True)
class SectionProgress:
    letter: str
    tables: list[TableProgress]

    @cached_property
    def last_round(self) -> int:
        return max((line.round for table in self.tables for line in table.lines), default=0)

    @cached_property
    def round(self) -> int:
        """That most tables have reached. One that has sent nothing may be keeping paper."""
        in_use = [table for table in self.tables if table.lines]
        begun = [table for table in in_use if any(line.was_played for line in table.lines)]
        reached = median_low([table.round or self.last_round for table in begun] or [1])
        # So early on, the silent tables may only be slow.
        return 1 if reached == 2 and 2 * len(begun) <= len(in_use) else reached


@dataclass(frozen=True)
class Room:
    sections: list[SectionProgress]

    @property
    def tables(self) -> list[TableProgress]:
        return [table for section in self.sections for table in section.tables]

    @property
    def round(self) -> int:
        """The slowest section's, of those that have rounds still to start."""
        going = [each.round for each in self.sections if each.round < each.last_round]
        return min(going, default=self.last_round)

    @property
    def last_round(self) -> int:
        return max((section.last_round for section in self.sections), default=0)

    def has_begun(self, round_: int) -> bool:
        """Whether most of the tables that send results have played a board of it."""
        played = [{x.round for x in table.lines if x.was_played} for table in self.tables]
        return 2 * sum(round_ in rounds for rounds in played) >= sum(map(bool, played))

    @cached_property
    def boards_a_round(self) -> int:
        sizes = Counter((t.label, line.round) for t in self.tables for line in t.lines)
        return mode(sizes.values()) if sizes else 1

    @property
    def due(self) -> int:
        return sum(not line.is_settled for table in self.tables for line in table.lines)

    @property
    def entered(self) -> int:
        return self.due - sum(len(table.waiting) for table in self.tables)


def room_of(session: ClubSession) -> Room:
    with one_moment():
        has_several = session.sections.count() > 1
        meetings = list(
            session.meetings.values_list("pk", "round__section__letter", "table", "round__number")
        )
        rows = list(
            session.rows.exclude(meeting=None).values_list(
                "meeting", "pk", "board__number", "status", "stored_ruling", "score"
            )
        )
        last_sent = Max("entries__received_at", filter=Q(entries__source=Source.PHONE))
        live_tables = session.live_tables.annotate(last_sent=last_sent)
        heard = list(live_tables.values_list("section", "number", "heard_at", "last_sent"))
    heard_at = {each[:2]: max(filter(None, each[2:]), default=None) for each in heard}
    settled = settled_lines(session)
    rows_of = grouped(rows, lambda row: row[0])
    tables = []
    for (letter, number), at_table in sorted(grouped(meetings, lambda each: each[1:3]).items()):
        lines = [
            DueLine(pk, round_, board, is_in, score is not None, pk in settled)
            for meeting, _, _, round_ in at_table
            for _, pk, board, status, ruling, score in rows_of.get(meeting, ())
            for is_in in [status != Status.PENDING or bool(ruling) or pk in settled]
        ]
        lines.sort(key=lambda line: (line.round, line.board))
        label = f"{letter * has_several}{number}"
        tables.append(TableProgress(letter, number, label, lines, heard_at.get((letter, number))))
    by_section = grouped(tables, lambda table: table.section)
    return Room([SectionProgress(letter, own) for letter, own in by_section.items()])


def lines_words(lines: list[DueLine]) -> str:
    """“boards 3 and 4 in round 2, board 5 in round 3”."""
    return ", ".join(
        f"{numbered('board', (line.board for line in own))} in round {round_}"
        for round_, own in grouped(lines, lambda line: line.round).items()
    )
