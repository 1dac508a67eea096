"""Saving one traveller line, as often as an unsteady network sends it."""

import re
from dataclasses import dataclass

from django.db.models import Q

from scoring.actions.events import typed_seats
from scoring.actions.events.match_totals import require_no_totals
from scoring.bridge.facts import MAX_NUMBER, PairLine, check_size
from scoring.bridge.notation import Context, Question, Reading, read, write
from scoring.bridge.refusal import Refusal
from scoring.bridge.same_result import is_same_result
from scoring.bridge.seats import Side
from scoring.bridge.table_result import PENDING
from scoring.models import Board, Edit, Pair, Section, TravellerRow, User, editing
from scoring.queries.entry import is_directors, line_text, reading_on, seat_text
from scoring.queries.live.sources import device_that_saved


@dataclass(frozen=True)
class TypedLine:
    ns: str = ""
    ew: str = ""
    text: str = ""  # canonical; empty clears the result
    id: int | None = None  # None for a new line
    version: int = 0  # of the row as the scorer saw it
    ditto: bool = False
    remove: bool = False


class MovedOn(Refusal):
    """Someone else changed or removed the line after this scorer saw it."""

    def __init__(self, row: TravellerRow | None = None, words: str = "", device: str = "") -> None:
        self.row = row
        who = f"The {device}" if device else "Someone else"
        super().__init__(
            f"{who} has saved this line as {words}."
            if row
            else "Someone else has removed this line."
        )


def save_line(
    section: Section, board: Board, user: User | None, typed: TypedLine
) -> TravellerRow | None:
    """Returns the row, or None once it is removed. Saving what is already there changes nothing."""
    with editing(section.session_id, user, board_id=board.pk) as edit:
        section.session = edit.session
        where = f" in section {section.letter}" if len(edit.before.records["section"]) > 1 else ""
        summary = f"Board {board.number}{where}, {typed.ns} v {typed.ew}: "
        row = _stored_row(edit, section, board, typed)
        if typed.remove:
            if row:
                _require_version(row, board, typed)
                edit.describe(summary + "removed the line", "line.remove")
                row.delete()
                _drop_idle_pairs(section, [row.ns, row.ew])
            return None
        if row is None:
            if typed.id is not None:
                raise MovedOn
            check_size(results=edit.session.rows.count() + 1)  # the engine may see only this board
            row = TravellerRow(session_id=section.session_id, board=board)
        changed = _write(edit, row, section, board, typed)
        if changed:
            words = row.ruling.words if row.ruling else str(row.result)
            edit.describe(summary + words, "line.save")
    if changed:
        row.version = edit.session.revision
    return row


def _stored_row(
    edit: Edit, section: Section, board: Board, typed: TypedLine
) -> TravellerRow | None:
    if typed.id is not None and (row := edit.before.instance(TravellerRow, typed.id)):
        ns_pair, ew_pair = (edit.before.instance(Pair, pk) for pk in (row.ns_id, row.ew_id))
        if not (
            ns_pair and ew_pair and (row.board_id, ns_pair.section_id) == (board.pk, section.pk)
        ):
            return None
        row.ns, row.ew = ns_pair, ew_pair
        return row
    if typed.id is not None or typed.remove:
        return None
    rows = board.rows.filter(ns__section=section).select_related("ns", "ew")
    # A new line may be there already: sent before, or typed by another scorer.
    if edit.session.rules.event.kind.has_own_entrants:
        ns_names, ew_names = (
            typed_seats.spellings(typed_seats.typed_entrants(section, text, column))
            for text, column in zip((typed.ns, typed.ew), Side, strict=True)
        )
        return rows.filter(ns__plays_for__in=ns_names, ew__plays_for__in=ew_names).first()
    ns, ew = _pair_named(section, typed.ns, Side.NS), _pair_named(section, typed.ew, Side.EW)
    return rows.filter(ns__line=ns[0], ns__number=ns[1], ew__line=ew[0], ew__number=ew[1]).first()


def _write(edit: Edit, row: TravellerRow, section: Section, board: Board, typed: TypedLine) -> bool:
    reading = _reading(typed.text, board)
    same_result = write(reading, board.facts.vulnerability) == _text(row, board)
    kind, were_seated = edit.session.rules.event.kind, [row.ns, row.ew] if row.pk else []
    if kind.has_own_entrants:
        ns, ew = typed_seats.typed_pairs(section, row, board, typed.ns, typed.ew)
    else:
        ns = _pair(section, typed.ns, Side.NS, row.ns if row.pk else None)
        ew = _pair(section, typed.ew, Side.EW, row.ew if row.pk else None)
    if same_result and were_seated == [ns, ew]:
        return False
    if were_seated == [ns, ew] and _table_sent_the_same(row, typed, reading):
        return False
    if row.pk and (typed.id is not None or _text(row, board)):
        _require_version(row, board, typed)

    # An imported line can hold more than its text says, so only a new result replaces it.
    if not same_result:
        if not is_directors(row.ruling, row.ruling_reason):
            row.ruling = reading.average
        elif reading.average:
            raise Refusal("The director has ruled on this line. Type only what the table scored.")
        row.result, row.ditto = reading.result, typed.ditto
    row.ns, row.ew = ns, ew
    if kind.has_matches and not row.pk:
        row.round = typed_seats.round_of_new_line(section, board, ns, ew)
    if kind.has_teams and (reading.result.score is not None or reading.average):
        require_no_totals(edit, row)
    edit.save_row(row)
    _drop_idle_pairs(section, [pair for pair in were_seated if pair not in (ns, ew)])
    return True


def _table_sent_the_same(row: TravellerRow, typed: TypedLine, reading: Reading) -> bool:
    """A score from the paper is no clash with the contract that the table has just sent for it."""
    return (
        row.version != typed.version
        and is_same_result(reading, reading_on(row))
        and bool(device_that_saved(row))
    )


def _reading(text: str, board: Board) -> Reading:
    if not text.strip():
        return Reading(PENDING)
    reading = read(text, Context(board.number, board.facts.vulnerability))
    if isinstance(reading, Question):
        raise Refusal(reading.words)
    return reading


def _text(row: TravellerRow, board: Board) -> str:
    return line_text(row.result, row.ruling, row.ruling_reason, board.facts.vulnerability)


def _require_version(row: TravellerRow, board: Board, typed: TypedLine) -> None:
    if typed.id is None or row.version != typed.version:
        ns, ew = seat_text(row.ns, Side.NS), seat_text(row.ew, Side.EW)
        raise MovedOn(
            row, f"{ns} v {ew}, {_text(row, board) or 'no result'}", device_that_saved(row)
        )


def _pair_named(section: Section, text: str, column: Side) -> tuple[str, int]:
    if not text.strip():
        raise Refusal(f"The {column.words} pair's number is missing.")
    found = re.fullmatch(r"([0-9]{1,9}) ?(NS|EW)?", text.strip().upper())
    if not found or not 1 <= int(found[1]) <= MAX_NUMBER:
        raise Refusal(f"“{text}” is not a pair number. Pairs run from 1 to {MAX_NUMBER}.")
    if found[2] and not section.numbered_apart:
        raise Refusal(f"Pairs here share one series of numbers, so type just {found[1]}.")
    line = PairLine(found[2] or column) if section.numbered_apart else PairLine.ALL
    return line.value, int(found[1])


def _pair(section: Section, text: str, column: Side, seated: Pair | None) -> Pair:
    if seated and text == seat_text(seated, column):
        return seated
    line, number = _pair_named(section, text, column)
    if pair := section.pairs.filter(line=line, number=number).first():
        return pair
    if not typed_seats.takes_any_number(section):
        name = Pair(section=section, line=line, number=number).label
        raise Refusal(f"There is no pair {name}. Check the number, or add the pair under Names.")
    return section.pairs.create(session_id=section.session_id, line=line, number=number)


def _drop_idle_pairs(section: Section, pairs: list[Pair]) -> None:
    """With no movement, a mistyped number must not leave a pair behind in the ranking."""
    ids = [pair.pk for pair in pairs]
    if any(pair.plays_for for pair in pairs):
        typed_seats.drop_idle_partnerships(section, ids)
    elif ids and typed_seats.takes_any_number(section):
        nameless = Q(first_player=None, second_player=None, penalties=None)
        for pair in section.pairs.filter(nameless, pk__in=ids, ns_rows=None, ew_rows=None):
            pair.delete()
