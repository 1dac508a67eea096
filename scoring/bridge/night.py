"""The traveller lines that are due: the movement, less whatever happened on the night.

It depends on the facts alone, and not on the order in which the director recorded them.
Pairs and boards go by their ids, which outlast any renumbering.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from scoring.bridge.rulings import AVERAGE_MINUS, AVERAGE_PLUS, UNSCORED, Artificial, Award, Ruling
from scoring.bridge.seats import Side

# Reasons that clubscore gives. Stored rows hold these words.
DEPRIVED = "The opponents had already played this board at another table."
ROUND_CANCELLED = "The round was cancelled."
_ABSENT = re.compile(r"((Pair|Team|Player) .{1,20}? (had left|arrived late)\. ?)+")

_PLUS, _MINUS = Artificial(AVERAGE_PLUS), Artificial(AVERAGE_MINUS)

LineKey = tuple[int, frozenset[int]]  # a board and its two pairs, whichever way they sat


def line_key(board: int, ns: int, ew: int) -> LineKey:
    return board, frozenset((ns, ew))


class Missed(StrEnum):
    """What comes of the boards that an absent pair should have played."""

    SIT_OUT = "sit-out"
    PLUS = "plus"
    PLUS_AND_MINUS = "plus-and-minus"


class Absence(NamedTuple):
    pair: int
    first_missed: int
    back_in: int | None  # the round, if they ever come
    missed: Missed
    reason: str

    def covers(self, round_: int) -> bool:
        return self.first_missed <= round_ and (self.back_in is None or round_ < self.back_in)


class WrongBoard(NamedTuple):
    board: int
    ns: int
    ew: int
    round: int | None  # if the director gave it


class DueLine(NamedTuple):
    """With no ruling, it is waiting for a result."""

    board: int
    ns: int
    ew: int
    round: int | None = None
    table: int | None = None
    ruling: Ruling | None = None
    reason: str = ""

    @property
    def key(self) -> LineKey:
        return line_key(self.board, self.ns, self.ew)

    def pair(self, side: Side) -> int:
        return self.ns if side is Side.NS else self.ew


class _Deprived(NamedTuple):
    pair: int
    side: Side
    award: Award


@dataclass(frozen=True)
class Night:
    """One section's."""

    planned: tuple[DueLine, ...]
    absences: tuple[Absence, ...] = ()
    cancelled_from: int | None = None
    void_from: int | None = None  # results played in this round or later are unscored too
    wrong_boards: tuple[WrongBoard, ...] = ()

    @cached_property
    def due(self) -> Mapping[LineKey, DueLine]:
        strays = {
            (wrong.board, pair): wrong
            for wrong in self.wrong_boards
            for pair in (wrong.ns, wrong.ew)
        }
        lines: list[DueLine] = []
        deprived: dict[WrongBoard, list[_Deprived]] = defaultdict(list)
        for line in self.planned:
            if _reaches(self.cancelled_from, line.round):
                continue
            left = [side for side in Side if (line.board, line.pair(side)) not in strays]
            if len(left) == 2:
                lines += self._as_attended(line)
            elif left and (award := self._award(line, left[0])) != UNSCORED:
                wrong = strays[line.board, line.pair(left[0].other)]
                deprived[wrong].append(_Deprived(line.pair(left[0]), left[0], award))
        lines += [_deprived_line(wrong, pairs) for wrong, pairs in deprived.items()]
        return {line.key: line for line in lines}

    def is_void(self, round_: int | None) -> bool:
        return _reaches(self.void_from, round_)

    def place_of(self, wrong: WrongBoard) -> tuple[int | None, int | None]:
        """The round and the table: where the two pairs met, as far as that is known."""
        return min(self._meetings(wrong), key=lambda place: place[0], default=(wrong.round, None))

    def came_first(self, wrong: WrongBoard, round_: int | None) -> bool:
        """Whether it is certain that nothing in that round was played before the wrong board."""
        latest = max((met_in for met_in, _ in self._meetings(wrong)), default=wrong.round)
        return _reaches(latest, round_)

    def _meetings(self, wrong: WrongBoard) -> list[tuple[int, int | None]]:
        return [
            (line.round, line.table)
            for line in self.planned
            if line.round and wrong.round in (None, line.round)
            if line.key[1] == {wrong.ns, wrong.ew}
        ]

    def _absence(self, line: DueLine, side: Side) -> Absence | None:
        pair, round_ = line.pair(side), line.round
        found = (each for each in self.absences if each.pair == pair)
        return next((each for each in found if round_ and each.covers(round_)), None)

    def _award(self, line: DueLine, side: Side) -> Award:
        """For a side that could not play the board. An absent pair is never owed average-plus."""
        if own := self._absence(line, side):
            return _MINUS if own.missed is Missed.PLUS_AND_MINUS else UNSCORED
        theirs = self._absence(line, side.other)
        return UNSCORED if theirs and theirs.missed is Missed.SIT_OUT else _PLUS

    def _as_attended(self, line: DueLine) -> Iterator[DueLine]:
        reasons = [absence.reason for side in Side if (absence := self._absence(line, side))]
        if not reasons:
            yield line
            return
        ruling = Ruling(self._award(line, Side.NS), self._award(line, Side.EW))
        if ruling != Ruling(UNSCORED, UNSCORED):
            yield line._replace(ruling=ruling, reason=" ".join(reasons))


def _reaches(first: int | None, round_: int | None) -> bool:
    return first is not None and round_ is not None and round_ >= first


def _deprived_line(wrong: WrongBoard, pairs: list[_Deprived]) -> DueLine:
    """Two deprived pairs share a line. One alone faces a stand-in, for whom the line is void."""
    if len(pairs) == 1:
        pairs = [*pairs, _Deprived(wrong.ns, pairs[0].side.other, UNSCORED)]
    ns, ew, *_ = sorted(pairs, key=lambda each: each.side is Side.EW)
    return DueLine(
        wrong.board, ns.pair, ew.pair, ruling=Ruling(ns.award, ew.award), reason=DEPRIVED
    )


def is_automatic(ruling: Ruling | None, reason: str) -> bool:
    """Whether it reads as an award of ours, for an absence or a wrong board."""
    return (
        ruling is not None
        and (reason == DEPRIVED or _ABSENT.fullmatch(reason) is not None)
        and {ruling.ns, ruling.ew} <= {_PLUS, _MINUS, UNSCORED}
    )
