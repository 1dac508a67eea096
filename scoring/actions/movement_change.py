"""Changing a section's movement after scores are in. Every score is kept."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from scoring.actions.numbering import reread_numbers
from scoring.actions.sections import Layout, blank_row, ensure_boards
from scoring.bridge.facts import PairKey
from scoring.bridge.movements.movement import Movement, Seating
from scoring.bridge.movements.reseating import BoardSeats, Typed, renumbered, reseat
from scoring.bridge.rulings import SET_ASIDE, UNSCORED, Ruling
from scoring.models import Board, Edit, Pair, Section, TravellerRow, User, editing


def change_movement(
    section: Section, user: User | None, layout: Layout, setup: dict[str, Any]
) -> None:
    """`setup` holds the form's answers, which prefill the next one."""
    new = layout if isinstance(layout, Movement) else None
    summary = f"Changed the movement to {new.name if new else 'none'}"
    with editing(section.session, user, summary) as edit:
        section = Section.objects.get(pk=section.pk)
        old = section.movement
        if old is None and section.numbered_apart != layout.numbered_apart:
            reread_numbers(section, layout.numbered_apart)
        tables = _tables(section, new or old)

        def new_key(key: PairKey) -> PairKey:
            return renumbered(key, layout.numbered_apart, tables)

        pairs = {new_key(pair.key._replace(section="")): pair for pair in section.pairs.all()}
        _number_pairs(section, pairs, new)
        wanted = layout.boards if isinstance(layout, Movement) else range(1, layout.boards + 1)
        boards = ensure_boards(section.session, wanted)
        _reseat_rows(section, boards, pairs, BoardSeats(old and old.renumbered(new_key)), new)

        section.numbered_apart = layout.numbered_apart
        section.stored_movement = new.to_text() if new else ""
        section.save()
        _tidy(section, [pairs[key].pk for key in new.pairs] if new else [])
        dropped = set(old.boards if old else ()) - set(wanted)
        section.session.boards.filter(number__in=dropped, rows=None).delete()
        if new and (old is None or old.winners != new.winners):
            _set_winners(edit, new.winners)
        elif not new and _some_pair_sat_both_ways(section):
            _set_winners(edit, 1)
        edit.session.setup = setup
        edit.session.save()


def _some_pair_sat_both_ways(section: Section) -> bool:
    return section.pairs.filter(line="ALL").exclude(ns_rows=None).exclude(ew_rows=None).exists()


def _tables(section: Section, movement: Movement | None) -> int:
    """The number that East-West count on from, which must clear every North-South pair."""
    highest = max(section.pairs.filter(line="NS").values_list("number", flat=True), default=0)
    return max(highest, movement.tables if movement else 0) or (section.pairs.count() + 1) // 2


def _number_pairs(section: Section, pairs: dict[PairKey, Pair], new: Movement | None) -> None:
    sides = new.starting_sides if new else {}
    for key in new.pairs if new else ():
        pairs.setdefault(key, Pair(session=section.session, section=section))
    for key, pair in pairs.items():
        pair.line, pair.number = key.line, key.number
        pair.direction = sides.get(key, pair.direction)
        pair.save()


def _reseat_rows(
    section: Section,
    boards: dict[int, Board],
    pairs: dict[PairKey, Pair],
    old_seats: BoardSeats,
    new: Movement | None,
) -> None:
    keys, new_seats = {pair.pk: key for key, pair in pairs.items()}, BoardSeats(new)
    rows_of = defaultdict(list)
    for row in section.session.rows.filter(ns__section=section, ew__section=section):
        rows_of[row.board_id].append(row)

    called_off = _called_off(old_seats, [row for rows in rows_of.values() for row in rows], keys)
    unwanted, blanks = [], []
    for number, board in boards.items():
        rows = sorted(
            rows_of[board.pk],
            key=lambda row: (keys[row.ns_id].number, row.ruling_reason == SET_ASIDE, row.pk),
        )
        lines = [Typed(r.pk, keys[r.ns_id], keys[r.ew_id], not r.is_blank) for r in rows]
        for row in rows:
            if row.ruling_reason == SET_ASIDE:  # it gets a fresh chance
                row.ruling, row.ruling_reason = None, ""
        placed = reseat(number, lines, old_seats, new_seats)
        busy = {key for seat in placed.values() for key in (seat.ns, seat.ew)}
        for row, line in zip(rows, lines, strict=True):
            if seat := placed.get(row.pk):
                row.ns, row.ew = pairs[seat.ns], pairs[seat.ew]
                row.round, row.table = seat.round, seat.table
                row.save()
            elif line.has_result:
                _keep_unplaced(row, clashes=bool(busy & {line.ns, line.ew}))
                busy |= {line.ns, line.ew} if row.ruling_reason != SET_ASIDE else set()
        spare = {(row.ns_id, row.ew_id, row.round, row.table): row for row in rows if row.is_blank}
        kept = set()
        for seat in new_seats.by_board[number]:
            if not (busy & {seat.ns, seat.ew} or called_off(seat)):
                # A blank line that is right already stays, since a scorer may be typing on it.
                if same := spare.get((pairs[seat.ns].pk, pairs[seat.ew].pk, *seat[:2])):
                    kept.add(same.pk)
                else:
                    blanks.append(blank_row(board, pairs, seat))
        unwanted += [row.pk for row in rows if row.is_blank and row.pk not in kept]
    section.session.rows.filter(pk__in=unwanted).delete()
    TravellerRow.objects.bulk_create(blanks)


def _called_off(
    old_seats: BoardSeats, rows: list[TravellerRow], keys: dict[int, PairKey]
) -> Callable[[Seating], bool]:
    """Cancelled rounds, and meetings that an absent pair missed, stay off the travellers."""
    planned = {
        (seat.round, frozenset((seat.ns, seat.ew)))
        for seats in old_seats.by_board.values()
        for seat in seats
    }
    gone = planned - {(row.round, frozenset((keys[row.ns_id], keys[row.ew_id]))) for row in rows}
    sizes, lost = (Counter(round_ for round_, _ in meetings) for meetings in (planned, gone))
    still_open = {row.round for row in rows if row.is_blank}
    cancelled = {r for r in lost if 2 * lost[r] > sizes[r] and r not in still_open}
    return lambda seat: seat.round in cancelled or (seat.round, frozenset(seat[2:4])) in gone


def _keep_unplaced(row: TravellerRow, clashes: bool) -> None:
    """It stands as typed, unless one of its pairs now has another result on the board."""
    if clashes:
        row.ruling, row.ruling_reason = Ruling(UNSCORED, UNSCORED), SET_ASIDE
    row.save()


def _tidy(section: Section, seated: list[int]) -> None:
    """Drops pairs that the new movement lacks, unless something typed would go with them."""
    idle = section.pairs.exclude(pk__in=seated).filter(ns_rows=None, ew_rows=None, penalties=None)
    idle.filter(first_player=None, second_player=None).delete()


def _set_winners(edit: Edit, winners: int) -> None:
    if edit.session.sections.count() == 1 or winners == 1:
        edit.session.stored_rules = replace(edit.session.rules, winners=winners).as_dict()
