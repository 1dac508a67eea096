"""An individual is plain rows: in this round, at this table, these four play these boards."""

from dataclasses import dataclass
from typing import NamedTuple

from scoring.bridge.facts import PairKey, entrant_key
from scoring.bridge.movements.movement import Movement, Seating
from scoring.bridge.partnerships import Partnerships
from scoring.bridge.seats import Seat

SEAT_ORDER = (Seat.NORTH, Seat.SOUTH, Seat.EAST, Seat.WEST)


class PlayerSeating(NamedTuple):
    round: int
    table: int
    north: int
    south: int
    east: int
    west: int
    boards: tuple[int, ...]

    @property
    def players(self) -> tuple[int, int, int, int]:
        return self.north, self.south, self.east, self.west

    @property
    def partnerships(self) -> tuple[tuple[int, int], tuple[int, int]]:
        return (self.north, self.south), (self.east, self.west)


class GuideRow(NamedTuple):
    """One round of a player's guide card. With the round alone, they sit out."""

    round: int
    table: int | None = None
    seat: Seat | None = None
    partner: int | None = None
    boards: tuple[int, ...] = ()


@dataclass(frozen=True)
class Individual:
    name: str
    players: int  # numbered from 1; those with no seat in a round sit it out
    seatings: tuple[PlayerSeating, ...]

    @property
    def everyone(self) -> range:
        return range(1, self.players + 1)

    @property
    def rounds(self) -> int:
        return len({row.round for row in self.seatings})

    @property
    def tables(self) -> int:
        return len({row.table for row in self.seatings})

    @property
    def boards(self) -> list[int]:
        return sorted({board for row in self.seatings for board in row.boards})

    def sitting_out(self, round_: int) -> list[int]:
        seated = {player for row in self.seatings if row.round == round_ for player in row.players}
        return [player for player in self.everyone if player not in seated]

    def guide(self, player: int) -> list[GuideRow]:
        rounds = {row.round: GuideRow(row.round) for row in sorted(self.seatings)}
        for row in self.seatings:
            if player in row.players:
                at = row.players.index(player)
                seat, partner = SEAT_ORDER[at], row.players[at ^ 1]
                rounds[row.round] = GuideRow(row.round, row.table, seat, partner, row.boards)
        return list(rounds.values())

    def as_pairs(self, partnerships: Partnerships) -> Movement:
        """As meetings of pairs. `partnerships` numbers them, and knows whom each plays for."""

        def key(players: tuple[int, int]) -> PairKey:
            return partnerships.of_players(*(entrant_key(number, "") for number in players))

        seatings = tuple(
            Seating(row.round, row.table, key(ns), key(ew), row.boards)
            for row in self.seatings
            for ns, ew in [row.partnerships]
        )
        return Movement(self.name, seatings, winners=1)
