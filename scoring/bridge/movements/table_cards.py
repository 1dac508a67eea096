"""A movement as each table sees it: who sits there, with which boards, and where they go next."""

from collections import defaultdict
from dataclasses import dataclass

from scoring.bridge.facts import PairKey
from scoring.bridge.movements.board_plan import shares_in_the_room
from scoring.bridge.movements.movement import Movement, Seating, number_ranges, numbered
from scoring.bridge.movements.sides import home_sides
from scoring.bridge.seats import Side


@dataclass(frozen=True)
class CardLine:
    round: int
    ns: str = ""
    ew: str = ""
    boards: str = ""
    ns_next: str = ""
    ew_next: str = ""
    note: str = ""
    switched: bool = False
    players: tuple[int, ...] = ()  # at an individual: North, South, East and West


@dataclass(frozen=True)
class TableCard:
    table: int
    lines: list[CardLine]

    @property
    def has_notes(self) -> bool:
        return any(line.note for line in self.lines)


def seat_label(key: PairKey, side: Side) -> str:
    """Under a column headed NS, 3NS is plain 3, and 3EW has to say so."""
    return str(key.number) if key.line.value == side.value else key.label()


def table_cards(movement: Movement) -> list[TableCard]:
    room = _Room(movement)
    tables = sorted({row.table for row in movement.seatings})
    return [TableCard(table, [room.line(at, table) for at in room.rounds]) for table in tables]


class _Room:
    def __init__(self, movement: Movement) -> None:
        self.missing = movement.missing
        self.first_sides = movement.starting_sides
        self.home_sides = home_sides(movement)
        self.rounds = sorted({row.round for row in movement.seatings})
        self.seatings = {(row.round, row.table): row for row in movement.seatings}
        self.sharers: dict[tuple[int, int], set[int]] = defaultdict(set)
        for share in shares_in_the_room(movement):
            for table in share.tables:
                self.sharers[share.round, table].update(share.tables)
        self.tours: dict[PairKey, list[Seating]] = defaultdict(list)
        for row in sorted(movement.played):
            self.tours[row.ns].append(row)
            self.tours[row.ew].append(row)

    def line(self, round_: int, table: int) -> CardLine:
        row = self.seatings.get((round_, table))
        if row is None:
            return CardLine(round_, note="No play here")
        sits_out = self.missing in (row.ns, row.ew)
        switched = not sits_out and self._is_switched(row)
        notes = ["Sit out"] if sits_out else ["Arrow switch"] * switched + self._sharing(row)
        return CardLine(
            round=round_,
            ns="" if row.ns == self.missing else seat_label(row.ns, Side.NS),
            ew="" if row.ew == self.missing else seat_label(row.ew, Side.EW),
            boards=number_ranges(row.boards),  # at a sit-out too: they are laid out and passed on
            ns_next=self._next(row, row.ns),
            ew_next=self._next(row, row.ew),
            note=". ".join(notes),
            switched=switched,
        )

    def _is_switched(self, row: Seating) -> bool:
        """The pair that stays at this table is not facing the way it began."""
        if self.home_sides:  # where a rover plays, or in an appendix, neither pair stays
            return self.home_sides[row.ns] is Side.EW
        return any(
            self.first_sides[key] is not side
            and all(other.table == row.table for other in self.tours[key])
            for key, side in ((row.ns, Side.NS), (row.ew, Side.EW))
        )

    def _sharing(self, row: Seating) -> list[str]:
        others = self.sharers[row.round, row.table] - {row.table}
        return [f"Share with {numbered('table', others)}"] if others else []

    def _next(self, row: Seating, key: PairKey) -> str:
        if key == self.missing or row.round == self.rounds[-1]:
            return ""
        then = next((other for other in self.tours[key] if other.round > row.round), None)
        if then is None:
            return "Sit out"
        side = Side.NS if then.ns == key else Side.EW
        if then.round != self.rounds[self.rounds.index(row.round) + 1]:
            stays = (then.table, then.ns == key) == (row.table, row.ns == key)
            return "Stay, and sit out" if stays else f"Sit out, then {then.table} {side}"
        if then.table != row.table:
            return f"Table {then.table} {side}"
        return "Stay" if (then.ns == key) == (row.ns == key) else f"Stay, as {side}"
