"""Bringing a session up to date from a later copy of the file that it came from.

Three versions of each line are compared: the earlier copy's, the later copy's and the club's. The
file's change is taken unless the club has changed that line too, so a correction is never lost.
"""

from scoring.actions.handicaps import handicaps_following_names
from scoring.actions.importing import copy_line, new_row, store_pairs
from scoring.actions.players import Roll
from scoring.actions.sections import store_boards
from scoring.bridge.facts import Line, PairKey, SessionFacts
from scoring.bridge.refusal import Refusal
from scoring.formats.reading import Reading
from scoring.models import ClubSession, TravellerRow, User, editing
from scoring.models.snapshot import Snapshot

Meeting = tuple[int, frozenset[PairKey]]


def _by_meeting(facts: SessionFacts | None) -> dict[Meeting, Line]:
    lines = facts.lines if facts else ()
    return {(line.board, frozenset((line.ns, line.ew))): line for line in lines}


def _said(line: Line | None) -> object:
    return None if line is None or line.is_blank else (line.ns, line.result, line.ruling)


def take_later_copy(
    session: ClubSession,
    user: User | None,
    earlier: SessionFacts | None,
    later: Reading,
    roll: Roll,
) -> tuple[int, list[str]]:
    """Returns how many results it took, and notes on those that it did not."""
    facts, taken, notes = later.facts, 0, []
    with editing(session, user, "Took in a later copy of the file") as edit:
        current = Snapshot.of(session.pk).facts()
        _require_same_numbering(current, facts)
        was, ours, theirs = _by_meeting(earlier), _by_meeting(current), _by_meeting(facts)
        boards = store_boards(session, facts.boards)
        with handicaps_following_names(edit.session):
            pairs = store_pairs(session, facts, later.movements, roll)
        rows, new = session.rows.in_bulk(), []
        for meeting, line in theirs.items():
            old, mine = was.get(meeting), ours.get(meeting)
            if old and _said(line) in (_said(old), _said(mine)):
                continue
            where = f"Board {line.board}, {facts.label(line.ns)} v {facts.label(line.ew)}"
            if mine is None and (_said(old) or _is_seated(line, current)):
                notes.append(f"{where}: {line.result} is left out, as the line was changed here.")
            elif mine is None:
                new.append(new_row(line, boards[line.board], pairs))
                taken += not line.is_blank
            elif line.is_blank or _said(mine) not in (None, _said(old), _said(line)):
                if not mine.is_blank:
                    notes.append(f"{where}: the file has {line.result}; {mine.result} is kept.")
            elif _said(mine) != _said(line):
                row = rows[mine.id]
                copy_line(line, row, pairs)
                row.save()
                taken += 1
        TravellerRow.objects.bulk_create(new)
    return taken, notes


def _is_seated(line: Line, facts: SessionFacts) -> bool:
    counted = facts.counted_by_board.get(line.board, [])
    return any({line.ns, line.ew} & {other.ns, other.ew} for other in counted)


def _require_same_numbering(current: SessionFacts, later: SessionFacts) -> None:
    if {key.line for key in current.pair_by_key}.isdisjoint(key.line for key in later.pair_by_key):
        raise Refusal("It numbers its pairs differently from the session that it would update.")
