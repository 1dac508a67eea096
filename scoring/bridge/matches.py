"""A scored match, of teams or of Swiss pairs."""

from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from scoring.bridge.facts import EntrantKey, Figures, Fixture, Line


class MatchState(StrEnum):
    UNPLAYED = "unplayed"
    INCOMPLETE = "incomplete"  # such as with a board at only one table
    COMPLETE = "complete"
    BYE = "bye"


class MatchBoard(NamedTuple):
    """One board at the two tables of a teams match."""

    number: int
    lines: tuple[Line, ...]  # first, where the match's first side sat North-South
    imps: Figures | None  # each side's net, which cancel unless there is a ruling
    points: Figures | None  # at point-a-board. Both are None until it has been compared


@dataclass(frozen=True, slots=True)
class Match:
    round: int | None
    sides: tuple[EntrantKey, ...]  # two, or one that has a bye
    state: MatchState
    points: Figures | None = None  # in the unit that is ranked; None if unplayed or incomplete
    imps: Figures | None = None  # each side's gains so far
    net: Figures | None = None  # each side's own margin, from which its victory points are read
    length: int = 0  # in boards, which chooses the scale
    boards: tuple[MatchBoard, ...] = ()
    is_half: bool = False  # one of a short triangle's
    percents: Figures | None = None  # at Swiss pairs
    note: str = ""  # why it is incomplete, or was not scored as it stands
    is_void: bool = False  # under half of its boards can be compared
    fixture: Fixture | None = field(default=None, compare=False)

    def is_in_play(self, settled: set[int | None]) -> bool:
        """Whether either table of a teams match has a line to play, other than those `settled`."""
        lines = (line for board in self.boards for line in board.lines)
        return any(line.is_blank and line.id not in settled for line in lines)

    def outcome_for(self, side: EntrantKey) -> int | None:
        """0 for a win, 1 for a draw and 2 for a loss."""
        if self.state is not MatchState.COMPLETE or not self.points:
            return None
        at = self.sides.index(side)
        own, other = self.points[at], self.points[1 - at]
        return (own <= other) + (own < other)

    def points_of(self, side: EntrantKey) -> Fraction | None:
        return self.points[self.sides.index(side)] if self.points else None
