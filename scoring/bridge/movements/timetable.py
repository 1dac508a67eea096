"""Rounds and tables for meetings that have none. Travellers say who met, but not when or where."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import count
from math import ceil
from random import Random

from scoring.bridge.facts import PairKey, PairLine
from scoring.bridge.grouped import grouped
from scoring.bridge.movements.howell import MOST_TABLES
from scoring.bridge.movements.movement import Seating

_EFFORT = 400_000  # meetings looked at, before a search gives up and asks for less


def timetabled(meetings: Sequence[Seating]) -> list[Seating]:
    """In as few rounds as can be found, and without sharing boards if that costs no round."""
    if howell := _as_a_howell(meetings):
        return howell
    played = Counter(key for row in meetings for key in (row.ns, row.ew))
    fewest = max(*played.values(), ceil(len(meetings) / (len(played) // 2)))
    pairs: list[list[Hashable]] = [[row.ns, row.ew] for row in meetings]
    with_boards: list[list[Hashable]] = [[row.ns, row.ew, *row.boards] for row in meetings]
    wishes = _as_in_a_mitchell(meetings)
    rounds = _search(with_boards, wishes, fewest, _EFFORT)
    for allowed in count(fewest):
        rounds = rounds or _search_afresh(pairs, wishes, allowed)
        if rounds:
            break
    assert rounds
    return _at_tables([row._replace(round=rounds[at] + 1) for at, row in enumerate(meetings)])


def _set_numbers(meetings: Sequence[Seating]) -> dict[int, int]:
    """From 0, by each set's first board."""
    return {board: at for at, board in enumerate(sorted({row.boards[0] for row in meetings}))}


def _as_a_howell(meetings: Sequence[Seating]) -> list[Seating] | None:
    """In a Howell the moving pairs and the sets all go up by one each round.

    So a table's pairs keep their distance from its set, and only the first round has to be found.
    """
    sets, pairs = _set_numbers(meetings), {key for row in meetings for key in (row.ns, row.ew)}
    rounds = len(sets)
    if any(key.line is not PairLine.ALL for key in pairs):
        return None

    def moved(numbers: Iterable[int], steps: int) -> frozenset[int]:
        return frozenset(n if n > rounds else (n - 1 + steps) % rounds + 1 for n in numbers)

    by_table = defaultdict(list)  # keyed by the pairs that play the first set there
    for row in meetings:
        by_table[moved((row.ns.number, row.ew.number), -sets[row.boards[0]])].append(row)
    if len(by_table) > min(MOST_TABLES, ceil(len(pairs) / 2)) or rounds >= 2 * len(by_table):
        return None
    tables = sorted(by_table, key=max, reverse=True)

    def first_sets(chosen: list[int], seated: frozenset[int]) -> list[int] | None:
        if len(chosen) == len(tables):
            return chosen
        for first in range(rounds if chosen else 1):
            here = moved(tables[len(chosen)], first)
            fits = first not in chosen and seated.isdisjoint(here)
            if fits and (found := first_sets([*chosen, first], seated | here)):
                return found
        return None

    firsts = first_sets([], frozenset())
    if firsts is None:
        return None
    return [
        row._replace(round=(sets[row.boards[0]] - first) % rounds + 1, table=at + 1)
        for at, first in enumerate(firsts)
        for row in by_table[tables[at]]
    ]


def _as_in_a_mitchell(meetings: Sequence[Seating]) -> list[int]:
    """The round to try first: North-South pair n starts with set n, and takes the sets in turn."""
    sets = _set_numbers(meetings)
    return [(sets[row.boards[0]] - row.ns.number + 1) % len(sets) for row in meetings]


def _search_afresh(
    needs: list[list[Hashable]], wishes: list[int], rounds: int
) -> dict[int, int] | None:
    """Many short searches do better than one long one, which never undoes a bad start."""
    chance, effort = Random(0), len(needs) ** 2
    for _ in range(1 + _EFFORT // effort):
        if found := _search(needs, wishes, rounds, effort):
            return found
        wishes = [chance.randrange(rounds) for _ in wishes]
    return None


def _search(
    needs: list[list[Hashable]], wishes: list[int], rounds: int, effort: int
) -> dict[int, int] | None:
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

    for _ in range(len(needs) + effort // len(needs)):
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
    seated = []
    for rows in grouped(sorted(meetings), lambda row: row.round).values():
        held = {home.get(row.ns) for row in rows}
        spare = (table for table in count(1) if table not in held)
        seated += [row._replace(table=home.get(row.ns) or next(spare)) for row in rows]
    return seated
