"""A Swiss may deal its boards again for each round, under the same numbers."""

from collections.abc import Sequence

from scoring.bridge.facts import Line
from scoring.bridge.seats import Side


class Deals:
    """A pair that meets a board number twice shows that the boards were dealt again.

    Each round's are then kept apart, under numbers of their own.
    """

    def __init__(self, lines: Sequence[Line]) -> None:
        seats = [(ln.board, ln.pair(side)) for ln in lines for side in Side if ln.counts_for(side)]
        self.are_fresh = len(set(seats)) < len(seats)
        self._step = 1 + max((line.round or 0 for line in lines), default=0)

    def apart(self, line: Line) -> Line:
        number = line.board * self._step + (line.round or 0)
        return line._replace(board=number) if self.are_fresh else line

    def as_played(self, line: Line) -> Line:
        return line._replace(board=line.board // self._step) if self.are_fresh else line
