"""The one write for results from phones and Bridgemates.

Whatever a table could have played is stored as an `Entry`, in the same transaction as its line. So
a retry is answered from its entry and writes nothing, and what cannot be saved awaits the director.
"""

from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, TypeAlias

from django.db import transaction

from scoring.bridge.night import is_automatic
from scoring.bridge.notation import Reading, write
from scoring.bridge.refusal import Refusal
from scoring.bridge.same_result import is_same_result
from scoring.bridge.seats import Side, Vulnerability, vulnerability_of
from scoring.bridge.table_result import PENDING
from scoring.models import ClubSession, Edit, Entry, LiveTable, Play, Source, TravellerRow, editing
from scoring.models.live.entry import CLASHES, ON_ITS_LINE, TEXT_LENGTH, WAITING
from scoring.models.locks import lock_club_of
from scoring.models.plain_sql import Reader, store
from scoring.models.traveller_row import ruling_of
from scoring.queries.entry import is_directors, seat_text
from scoring.queries.live.former_lines import was_ever_due
from scoring.queries.live.table_lines import TableLine, TableRecord, reading_of

MOST_WAITING = 100  # of one table's entries, for the director
MOST_ENTRIES = 1_000  # from one table in one session

State: TypeAlias = Entry.State
Reason: TypeAlias = Entry.Reason
_PHASE = Reader(ClubSession, ["live_since", "published_at", "deleted_at"], by="pk")


@dataclass(frozen=True)
class SentResult:
    key: str  # made up by the sender, and the same in every retry
    round: int
    board: int
    text: str  # as on the entry screen: `4S= N DA`, `P`, `NP` or `A6040`. Empty erases
    ns: str = ""  # a pair's id, with or without the section's letter
    ew: str = ""
    replaces: str = ""  # a Bridgemate needs none to correct or erase its own result


class Verdict(Enum):
    COMMITTED = "committed"
    HELD = "held"
    CLASHED = "clashed"


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    score: int | None = None  # of what was sent, for North-South
    reason: Reason | None = None  # unless it is committed
    current: str | None = None  # in a clash, the id of the line's result
    may_correct: bool = False
    is_new: bool = False  # not a retry


class TooManyEntries(Refusal):
    pass


def receive(
    table: LiveTable, sent: SentResult, source: Source, hold: Reason | None = None
) -> Outcome:
    """`hold` keeps anything but a retry off the lines, as when the code has been replaced.

    A phone's result that the table never could have had is refused. A Bridgemate's is held, even
    if it cannot be read, since nobody is there to be told.
    """
    sent = replace(sent, ns=_in_section(sent.ns, table), ew=_in_section(sent.ew, table))
    with transaction.atomic():
        lock_club_of(table.session_id)
        return _Receiving(table, sent, source, hold).run()


def write_result(edit: Edit, row: TravellerRow, entry: Entry, reading: Reading) -> None:
    """Puts an entry on a line, inside an edit of that board. A director's ruling stays."""
    if not is_directors(row.ruling, row.ruling_reason):
        row.ruling = reading.average
    elif reading.average:
        raise Refusal("The director has ruled on this line. Withdraw that ruling first.")
    row.result, row.ditto = reading.result, False
    edit.save_row(row)

    records = edit.before.records
    ns, ew = records["pair"][row.ns_id], records["pair"][row.ew_id]
    letter = records["section"][ns.section_id].letter
    where = f" in section {letter}" * (len(records["section"]) > 1)
    pairs = f"{seat_text(ns, Side.NS)} v {seat_text(ew, Side.EW)}"
    words = reading.average.words if reading.average else str(reading.result)
    edit.describe(
        f"Board {records['board'][row.board_id].number}{where}, {pairs}: {words}", "line.save"
    )
    edit.source, edit.table = entry.source, f"{entry.table.section}{entry.table.number}"


def _in_section(pair: str, table: LiveTable) -> str:
    """A second section may have been added, or removed, while the result was waiting."""
    bare = pair.upper().removeprefix(table.section.upper())
    return bare if bare[:1].isdigit() else pair.upper()


class _Receiving:
    """Under the club's lock."""

    def __init__(
        self, table: LiveTable, sent: SentResult, source: Source, hold: Reason | None
    ) -> None:
        self.table, self.sent, self.source = table, sent, source
        if not (phase := _PHASE.read(table.session_id)):
            raise Refusal("That session no longer exists.")
        is_live = phase[0].live_since and not (phase[0].published_at or phase[0].deleted_at)
        self.hold = hold or (None if is_live else Reason.ENDED)
        self.record = TableRecord.of(table)
        self.line = line = self.record.line(sent.round, sent.board)
        self.vulnerability: Vulnerability = (
            line.vulnerability if line else vulnerability_of(sent.board)
        )
        try:
            self.reading = reading_of(sent.text, self.vulnerability)
            unreadable = ""
        except Refusal:
            if source is Source.PHONE:
                raise
            self.reading, self.hold = Reading(PENDING), Reason.UNREADABLE
            unreadable = "".join(filter(str.isprintable, sent.text))[:TEXT_LENGTH] or "?"
        self.entry = Entry(
            table=table,
            key=sent.key,
            source=source,
            round=sent.round,
            board=sent.board,
            ns=sent.ns or (line.ns if line else ""),
            ew=sent.ew or (line.ew if line else ""),
            text=write(self.reading, self.vulnerability),
            unreadable=unreadable,
            score=self.reading.result.score,
            replaces=sent.replaces,
            row_id=line.id if line and self._fits(line) else None,
            is_out_of_turn=bool(line and line.is_blank and line.round != self.record.current_round),
        )

    def run(self) -> Outcome:
        namesakes = [each for each in self.record.entries if each.key == self.sent.key]
        if earlier := next(filter(self._is_repeat_of, namesakes), None):
            return self._again(earlier)
        if namesakes:
            # Stored like any clash, or a known id would let anybody guess at its result unseen.
            return self._keep(State.CLASHED, Reason.ID_REUSED)
        return self._place()

    def _is_repeat_of(self, earlier: Any) -> bool:
        sent = self.sent
        return (
            (earlier.round, earlier.board) == (sent.round, sent.board)
            and self._says_the_same(earlier)
            and (sent.replaces in ("", earlier.replaces) or earlier.state not in ON_ITS_LINE)
        )

    def _says_the_same(self, earlier: Any) -> bool:
        if earlier.unreadable or self.entry.unreadable:
            return bool(earlier.unreadable == self.entry.unreadable)
        return is_same_result(reading_of(earlier.text, self.vulnerability), self.reading)

    def _again(self, earlier: Any) -> Outcome:
        if earlier.state in ON_ITS_LINE:
            return Outcome(Verdict.COMMITTED, earlier.score)
        reason, line = Reason(earlier.reason), self.line
        if reason is Reason.ID_REUSED or reason not in CLASHES:
            return self._unsaved(reason)
        self.entry.pk = earlier.id
        if self.sent.replaces not in ("", earlier.replaces):
            return self._place()  # the table has seen the clash, and stands by this result
        if self.hold or not line or line.id != earlier.row_id:
            return self._unsaved(self.hold or Reason.NO_LINE)
        if line.agrees_with(earlier.text):
            return self._keep(State.AGREED)
        return self._unsaved(Reason.CLEARED if line.is_blank else reason)

    def _place(self) -> Outcome:
        line, sent = self.line, self.sent
        if line is None:
            if self.source is Source.PHONE and not was_ever_due(self.table, sent.round, sent.board):
                raise Refusal(self._why_impossible())
            return self._keep(State.HELD, self.hold or Reason.NO_LINE)
        if not self._fits(line) or self.entry.unreadable:
            return self._keep(State.HELD, self.hold or Reason.PAIRS)
        agrees = line.agrees_with(self.entry.text)
        if self.hold:
            return self._keep(State.DISMISSED if agrees else State.HELD, self.hold)
        if line.is_blank and not agrees:
            return self._save(line)
        obstacle = self._obstacle(line) or (None if self._replaces(line) else Reason.DIFFERENT)
        if agrees and (obstacle or not self._adds_to(line)):
            return self._keep(State.AGREED)
        return self._keep(State.CLASHED, obstacle) if obstacle else self._save(line)

    def _fits(self, line: TableLine) -> bool:
        """An award for an absence or a wrong board says that these pairs did not play it."""
        if line.score is None and is_automatic(ruling_of(line.stored_ruling), line.ruling_reason):
            return False
        return self.sent.ns in ("", line.ns) and self.sent.ew in ("", line.ew)

    def _obstacle(self, line: TableLine) -> Reason | None:
        """To any correction. On a Bridgemate, late ones and averages need the director's key."""
        if self.source is Source.BRIDGEMATE:
            return Reason.RULED if line.has_directors_ruling else None
        if line.stored_ruling:
            return Reason.RULED
        return Reason.TOO_LATE if self.record.has_moved_on_from(line) else None

    def _replaces(self, line: TableLine) -> bool:
        if self.sent.replaces:
            standing = (each.key for each in self.record.standing_entries(line))
            return self.sent.replaces in (self.record.id_of(line), *standing)
        writer = self.record.writer_of(line)
        return bool(writer) and writer.source == self.source == Source.BRIDGEMATE

    def _adds_to(self, line: TableLine) -> bool:
        """A correction may give the same result a lead, or a bare score its contract."""
        result = self.reading.result
        return result.lead not in ("", line.lead) or bool(result.contract and not line.contract)

    def _why_impossible(self) -> str:
        sent, table = self.sent, self.table
        due = sorted(line.board for line in self.record.lines if line.round == sent.round)
        if not due:
            return f"{table} has no boards to play in round {sent.round}."
        return (
            f"{table} does not play board {sent.board} in round {sent.round}. "
            f"It plays {', '.join(map(str, due))}."
        )

    def _save(self, line: TableLine) -> Outcome:
        if not line.is_blank:  # a first result is never turned away
            self._require_room()
            settled = [
                each.id
                for each in self.record.entries
                if (each.state, each.row_id) == (State.CLASHED, line.id)
                and self._says_the_same(each)
            ]
            Entry.objects.filter(pk__in=settled).update(state=State.DISMISSED)
        with editing(self.table.session_id, board_id=line.board_id) as edit:
            row = edit.before.instance(TravellerRow, line.id)
            assert row is not None  # read under the same lock
            write_result(edit, row, self.entry, self.reading)
        self._store(State.SAVED)
        return Outcome(Verdict.COMMITTED, self.entry.score, is_new=True)

    def _keep(self, state: State, reason: Reason | None = None) -> Outcome:
        self._require_room(to_wait=state in WAITING)
        self._store(state, reason)
        Play.move_on(self.table.session_id)
        outcome = self._unsaved(reason) if reason else Outcome(Verdict.COMMITTED, self.entry.score)
        return replace(outcome, is_new=True)

    def _store(self, state: State, reason: Reason | None = None) -> None:
        self.entry.state, self.entry.reason = state, reason or ""
        changing = ["state", "reason", "replaces", "text", "score", "row_id"]
        store(self.entry, changing if self.entry.pk else ())

    def _unsaved(self, reason: Reason) -> Outcome:
        line, score = self.line, self.entry.score
        if reason not in CLASHES:
            return Outcome(Verdict.HELD, score, reason)
        if self.hold or line is None or line.is_blank:
            return Outcome(Verdict.CLASHED, score, reason)
        may_correct = self._obstacle(line) is None
        return Outcome(Verdict.CLASHED, score, reason, self.record.id_of(line), may_correct)

    def _require_room(self, to_wait: bool = False) -> None:
        entries = [each for each in self.record.entries if each.id != self.entry.pk]
        if len(entries) >= MOST_ENTRIES:
            raise TooManyEntries(
                f"{self.table} has sent {MOST_ENTRIES:,} entries, which is the most for one "
                "session. Give this result to the director."
            )
        if to_wait and sum(each.state in WAITING for each in entries) >= MOST_WAITING:
            raise TooManyEntries(
                f"{self.table} has {MOST_WAITING} entries waiting for the director, which is the "
                "most. Call the director."
            )
