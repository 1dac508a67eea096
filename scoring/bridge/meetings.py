"""Which meetings a movement makes, and which of them each traveller line belongs to.

A meeting is one table in one round. Pairs and boards go by their ids, which outlast renumbering.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from scoring.bridge.facts import PairKey
from scoring.bridge.movements.movement import Movement
from scoring.bridge.night import LineKey, line_key
from scoring.bridge.rulings import SET_ASIDE


class DueMeeting(NamedTuple):
    """With one seat empty, it is a sit-out."""

    round: int
    table: int
    ns: int | None
    ew: int | None
    boards: tuple[int, ...]
    later_ew: int | None = None  # in a short triangle, for the last of the boards


class SeatedLine(NamedTuple):
    """All of a line that bears on where it belongs."""

    board: int
    ns: int
    ew: int
    round: int | None
    table: int | None
    ruling_reason: str


def boards_as_planned(
    numbers: Mapping[int, int], changed: Mapping[int | None, int | None]
) -> dict[int, int]:
    """Each board's id, by the number that a movement would call it. `numbers` are those that the
    boards bear, by id. `changed` has the id of each renumbered board, and None for a removed one.
    """
    renumbered = set(changed.values())
    plain = {n: id_ for id_, n in numbers.items() if id_ not in renumbered and n not in changed}
    return plain | {number: id_ for number, id_ in changed.items() if number and id_}


def meetings_due(
    movement: Movement, pairs: Mapping[PairKey, int], boards: Mapping[int, int]
) -> list[DueMeeting]:
    """The seat of the missing pair, or of one that has been removed, is empty.

    A program can store a movement that was never checked. Its session must still open, so a
    seating that takes a table or a pair for the second time in a round makes no meeting. If it
    only brings other East-West to the table, as in a short triangle, it adds to the first.
    """
    present = {key: id_ for key, id_ in pairs.items() if key != movement.missing}
    due: dict[tuple[int, int], DueMeeting] = {}
    busy: set[tuple[int, int]] = set()
    for round_, table, ns_key, ew_key, numbers in sorted(movement.seatings, key=lambda x: x[:2]):
        ns, ew = present.get(ns_key), present.get(ew_key)
        seats = {(round_, pair) for pair in (ns, ew) if pair}
        played = tuple(dict.fromkeys(boards[number] for number in numbers if number in boards))
        if first := due.get((round_, table)):
            if first.ns == ns != ew and not (first.later_ew or {*played} & {*first.boards}):
                due[round_, table] = first._replace(boards=first.boards + played, later_ew=ew)
        elif ns != ew and not seats & busy:
            busy |= seats
            due[round_, table] = DueMeeting(round_, table, ns, ew, played)
    return list(due.values())


def meetings_of(
    lines: Iterable[SeatedLine], meetings: Mapping[int, DueMeeting]
) -> list[int | None]:
    """For each line, the id of the meeting of its two pairs, whichever way they sat.

    That is where they were due to play its board or, for a wrong board, where the line says that
    they did. A meeting has each board once, and a line that was set aside is nobody's.
    """
    planned: dict[LineKey, int] = {}
    placed: dict[tuple[int | None, int | None, frozenset[int]], int] = {}
    for id_, due in sorted(meetings.items(), key=lambda m: m[1][:2]):
        for ew in (due.ew, due.later_ew):
            if due.ns and ew:
                placed[due.round, due.table, frozenset((due.ns, ew))] = id_
                for board in due.boards:
                    planned.setdefault(line_key(board, due.ns, ew), id_)
    found: list[int | None] = []
    taken = set()
    for line in lines:
        key = line_key(line.board, line.ns, line.ew)
        meeting = planned.get(key) or placed.get((line.round, line.table, key[1]))
        if line.ruling_reason == SET_ASIDE or (meeting, line.board) in taken:
            meeting = None
        taken.add((meeting, line.board))
        found.append(meeting)
    return found
