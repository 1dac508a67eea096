"""A movement is plain rows: in this round, at this table, these two pairs play these boards."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from scoring.bridge.facts import PairKey, PairLine
from scoring.bridge.seats import Side


def pair(number: int, line: PairLine = PairLine.ALL) -> PairKey:
    """A movement's pairs have no section until a session uses it."""
    return PairKey("", line, number)


class Seating(NamedTuple):
    round: int
    table: int
    ns: PairKey
    ew: PairKey
    boards: tuple[int, ...]


@dataclass(frozen=True)
class Movement:
    name: str
    seatings: tuple[Seating, ...]
    winners: int
    # A half table: this pair keeps its seatings, so that a late pair can take them up.
    missing: PairKey | None = None
    copies: int = 1  # of each board: so many tables can play it at once without sharing
    # A table that an arrow switch leaves alone. Stored seatings are switched already.
    pivot_table: int | None = field(default=None, compare=False)

    @property
    def played(self) -> list[Seating]:
        """The seatings at which nobody sits out."""
        return [seating for seating in self.seatings if self.missing not in seating[2:4]]

    @property
    def starting_sides(self) -> dict[PairKey, Side]:
        """The way each pair first sits, the missing pair included."""
        sides: dict[PairKey, Side] = {}
        for seating in sorted(self.seatings):
            sides.setdefault(seating.ns, Side.NS)
            sides.setdefault(seating.ew, Side.EW)
        return sides

    @property
    def pairs(self) -> list[PairKey]:
        present = (key for key in self.starting_sides if key != self.missing)
        return sorted(present, key=lambda key: key.order)

    @property
    def boards(self) -> list[int]:
        return sorted({board for seating in self.played for board in seating.boards})

    @property
    def tables(self) -> int:
        return len({seating.table for seating in self.seatings})

    @property
    def rounds(self) -> int:
        return len({seating.round for seating in self.seatings})

    @property
    def numbered_apart(self) -> bool:
        return any(key.line is not PairLine.ALL for key in self.starting_sides)

    def arrow_switched(self, last_rounds: int) -> Self:
        """The tables change direction for the last rounds, which makes one field of both."""
        if not last_rounds:
            return self
        switched = sorted({row.round for row in self.seatings})[-last_rounds:]
        seatings = (
            row._replace(ns=row.ew, ew=row.ns)
            if row.round in switched and row.table != self.pivot_table
            else row
            for row in self.seatings
        )
        return replace(self, seatings=tuple(seatings), winners=1)

    def renumbered(self, new_key: Callable[[PairKey], PairKey]) -> Self:
        seatings = (row._replace(ns=new_key(row.ns), ew=new_key(row.ew)) for row in self.seatings)
        return replace(
            self, seatings=tuple(seatings), missing=self.missing and new_key(self.missing)
        )

    def numbered_on(self) -> Self:
        """One series of numbers, with East-West counting on from the last North-South pair."""
        last = max((key.number for key in self.starting_sides if key.line == "NS"), default=0)
        return self.renumbered(lambda key: pair(key.number + last * (key.line is PairLine.EW)))

    def to_text(self) -> str:
        """The stored form."""
        rows = [(*row[:2], row.ns[1:], row.ew[1:], row.boards) for row in self.seatings]
        missing = self.missing and self.missing[1:]
        stored = {"name": self.name, "winners": self.winners, "missing": missing, "seatings": rows}
        return json.dumps(stored | {"copies": self.copies}, separators=(",", ":"))

    @classmethod
    def from_text(cls, text: str) -> Self:
        def key(stored: tuple[str, int]) -> PairKey:
            return pair(stored[1], PairLine(stored[0]))

        stored = json.loads(text)
        seatings = tuple(
            Seating(round_, table, key(ns), key(ew), tuple(boards))
            for round_, table, ns, ew, boards in stored["seatings"]
        )
        missing = stored["missing"] and key(stored["missing"])
        return cls(stored["name"], seatings, stored["winners"], missing, stored.get("copies", 1))


def board_set(index: int, size: int) -> tuple[int, ...]:
    """The boards of a set, counting sets from 0."""
    return tuple(range(index * size + 1, (index + 1) * size + 1))


def number_ranges(numbers: Iterable[int]) -> str:
    """1, 2, 3, 7 is “1–3, 7”."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and number == runs[-1][-1] + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def numbered(thing: str, numbers: Iterable[int]) -> str:
    """“table 3”, “tables 1 and 8”, “boards 1–3”."""
    ordered = sorted(set(numbers))
    if len(ordered) == 2:
        return f"{thing}s {ordered[0]} and {ordered[1]}"
    return f"{thing}{'s' * (len(ordered) != 1)} {number_ranges(ordered)}"
