"""Rounds and tables for meetings that have none. Travellers say who met, but not when or where."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import count

from scoring.bridge.facts import PairKey
from scoring.bridge.movements.movement import Seating

_EFFORT = 400_000  # meetings looked at, before a search gives up and asks for less


def timetabled(meetings: Sequence[Seating]) -> list[Seating]:
    """In as few rounds as can be found, and without sharing boards if that costs no round."""
    fewest = max(Counter(key for row in meetings for key in (row.ns, row.ew)).values())
    pairs: list[list[Hashable]] = [[row.ns, row.ew] for row in meetings]
    with_boards: list[list[Hashable]] = [[row.ns, row.ew, *row.boards] for row in meetings]
    wishes = _as_in_a_mitchell(meetings)
    rounds = _search(with_boards, wishes, fewest)
    for allowed in count(fewest):
        rounds = rounds or _search(pairs, wishes, allowed)
        if rounds:
            break
    assert rounds
    return _at_tables([row._replace(round=rounds[at] + 1) for at, row in enumerate(meetings)])


def _as_in_a_mitchell(meetings: Sequence[Seating]) -> list[int]:
    """The round to try first: North-South pair n starts with set n, and takes the sets in turn."""
    sets = {board: at for at, board in enumerate(sorted({row.boards[0] for row in meetings}))}
    return [(sets[row.boards[0]] - row.ns.number + 1) % len(sets) for row in meetings]


def _search(needs: list[list[Hashable]], wishes: list[int], rounds: int) -> dict[int, int] | None:
    """A round for each meeting, with nothing needed twice at once. The hardest goes first."""
    ids = {need: at for at, need in enumerate({need for row in needs for need in row})}
    wanted = [[ids[need] for need in row] for row in needs]
    busy = [0] * len(ids)  # a bit for each round
    placed: dict[int, int] = {}
    choices: list[tuple[int, list[int]]] = []

    def taken(meeting: int) -> int:
        bits = 0
        for need in wanted[meeting]:
            bits |= busy[need]
        return bits

    def toggle(meeting: int, round_: int) -> None:
        for need in wanted[meeting]:
            busy[need] ^= 1 << round_

    for _ in range(len(needs) + _EFFORT // len(needs)):
        waiting = (at for at in range(len(needs)) if at not in placed)
        meeting = max(waiting, key=lambda at: taken(at).bit_count())
        in_turn = ((wishes[meeting] + step) % rounds for step in range(rounds))
        free = [round_ for round_ in in_turn if not taken(meeting) >> round_ & 1]
        while not free:
            if not choices:
                return None
            meeting, free = choices.pop()
            toggle(meeting, placed.pop(meeting))
        placed[meeting] = free[0]
        toggle(meeting, free[0])
        choices.append((meeting, free[1:]))
        if len(placed) == len(needs):
            return placed
    return None


def _at_tables(meetings: list[Seating]) -> list[Seating]:
    """A pair that is always North-South keeps one table."""
    always_ns = {row.ns for row in meetings} - {row.ew for row in meetings}
    home: dict[PairKey, int] = {key: at for at, key in enumerate(sorted(always_ns), 1)}
    rounds = defaultdict(list)
    for row in sorted(meetings):
        rounds[row.round].append(row)
    seated = []
    for rows in rounds.values():
        held = {home.get(row.ns) for row in rows}
        spare = (table for table in count(1) if table not in held)
        seated += [row._replace(table=home.get(row.ns) or next(spare)) for row in rows]
    return seated
