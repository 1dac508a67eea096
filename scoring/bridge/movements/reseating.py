"""Where the scores already typed belong, once the movement turns out to have been another."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from scoring.bridge.facts import PairKey, PairLine
from scoring.bridge.movements.late_pairs import late_pairs_in
from scoring.bridge.movements.movement import Movement, Seating, pair
from scoring.bridge.movements.sides import home_sides
from scoring.bridge.seats import Side


class Typed(NamedTuple):
    """A line of the traveller as it stands, with its pairs under their new numbers."""

    id: int
    ns: PairKey
    ew: PairKey
    has_result: bool


def renumbered(key: PairKey, numbered_apart: bool, tables: int) -> PairKey:
    """A pair's key under the new numbering. East-West count on from the last table."""
    if numbered_apart == (key.line is not PairLine.ALL):
        return key
    if not numbered_apart:
        return pair(key.number + tables * (key.line is PairLine.EW))
    if key.number > tables:
        return pair(key.number - tables, PairLine.EW)
    return pair(key.number, PairLine.NS)


class BoardSeats:
    """A movement's seatings, board by board."""

    def __init__(self, movement: Movement | None) -> None:
        self.by_board: dict[int, list[Seating]] = defaultdict(list)
        tables = defaultdict(set)
        for seating in movement.seatings if movement else ():
            tables[seating.ns].add(seating.table)
            tables[seating.ew].add(seating.table)
        for seating in sorted(movement.played if movement else (), key=lambda s: s.ns.number):
            for board in seating.boards:
                self.by_board[board].append(seating)
        sides = movement.starting_sides if movement else {}
        self._hosts = {key for key in sides if len(tables[key]) == 1 and sides[key] is Side.NS}
        if movement and late_pairs_in(movement):  # then North-South pairs move too
            self._hosts = {key for key, side in home_sides(movement).items() if side is Side.NS}

    def host(self, seating: Seating) -> PairKey:
        """Whose line it is on paper: North-South's, or after an arrow switch the seated pair's."""
        return seating.ew if seating.ew in self._hosts else seating.ns

    def meeting(self, board: int, line: Typed) -> Seating | None:
        pairs = {line.ns, line.ew}
        return next((seat for seat in self.by_board[board] if {seat.ns, seat.ew} == pairs), None)


def reseat(
    board: int, lines: Sequence[Typed], old: BoardSeats, new: BoardSeats
) -> dict[int, Seating]:
    """The new seating of each line with a result, by id. A line that has none is left out.

    `lines` are in North-South order. Pair numbers that the scorer typed came from the paper, and
    stay. Those that the old movement filled in were wrong: the score stays on its North-South
    pair's line or, if the new movement has other North-South pairs, in its place on the paper.
    """
    free = list(new.by_board[board])
    placed: dict[int, Seating] = {}
    filled_in: list[tuple[Typed, Seating]] = []
    for line in lines:
        if was := old.meeting(board, line):
            filled_in.append((line, was))
        elif line.has_result:
            if (seat := new.meeting(board, line)) and seat in free:
                placed[line.id] = seat._replace(ns=line.ns, ew=line.ew)
            free = [seat for seat in free if not {seat.ns, seat.ew} & {line.ns, line.ew}]

    filled_in.sort(key=lambda typed: typed[1].ns.number)  # as typed, before any swap
    by_host = {new.host(seat): seat for seat in new.by_board[board]}
    scored = [(line, was) for line, was in filled_in if line.has_result]
    if len({old.host(was) for _, was in scored} & by_host.keys()) == len(scored):
        # One whose seat has been taken is left out, and does not push the others along.
        moves = [(line, was, by_host[old.host(was)]) for line, was in scored]
        moves = [move for move in moves if move[2] in free]
    else:
        # Lines left empty hold their places too, unless that would push a score off the end.
        in_order = (
            scored if any(line.has_result for line, _ in filled_in[len(free) :]) else filled_in
        )
        moves = [(line, was, seat) for (line, was), seat in zip(in_order, free, strict=False)]

    for line, was, seat in moves:
        if line.has_result:
            # A swap that the director recorded says which way the host really sat.
            host_sat_ns, swapped = line.ns == old.host(was), line.ns != was.ns
            turn = swapped and host_sat_ns != (seat.ns == new.host(seat))
            placed[line.id] = seat._replace(ns=seat.ew, ew=seat.ns) if turn else seat
    return placed
