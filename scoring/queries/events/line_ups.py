"""Which of a team's pairs sat each way, in each round."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Q

from scoring.bridge.seats import Side
from scoring.models import Entrant, Pair, TravellerRow
from scoring.models.session import numbers_in
from scoring.queries.events.entrants import pairs_of


class Turn(NamedTuple):
    """A round. Where a file gave no rounds, it is the match against one opponent."""

    round: int = 0
    opponent: int = 0

    def __str__(self) -> str:
        return f"Round {self.round}" if self.round else f"Against team {self.opponent}"

    @property
    def id(self) -> str:
        return str(self.round or f"v{self.opponent}")


@dataclass
class LineUp:
    sides: dict[Pair, Side] = field(default_factory=dict)
    rows: list[TravellerRow] = field(default_factory=list)

    def places(self, side: Side) -> list[int]:
        """Over two, if the players changed within the turn. None, if a file did not say."""
        pairs = (pair for pair, sat in self.sides.items() if sat is side)
        return sorted({place for pair in pairs for place in numbers_in(pair.line_up)})

    def boards_of(self, pair: Pair) -> set[int]:
        return {row.board_id for row in self.rows if pair.pk in (row.ns_id, row.ew_id)}


def line_ups_of(team: Entrant) -> dict[Turn, LineUp]:
    """A pair's side is the movement's, even if its table sat the wrong way."""
    pairs, found = pairs_of(team), defaultdict[Turn, LineUp](LineUp)
    by_key = {pair.key._replace(section=""): pair for pair in pairs}
    for seating in movement.seatings if (movement := team.section.movement) else ():
        for side, key in zip(Side, (seating.ns, seating.ew), strict=True):
            if key in by_key:
                found[Turn(seating.round)].sides.setdefault(by_key[key], side)
    sat: dict[Turn, Counter[tuple[Pair, Side]]] = defaultdict(Counter)
    rows = team.session.rows.filter(Q(ns__in=pairs) | Q(ew__in=pairs))
    for row in rows.select_related("ns", "ew", "board").order_by("pk"):
        own, other, side = (
            (row.ns, row.ew, Side.NS) if row.ns in pairs else (row.ew, row.ns, Side.EW)
        )
        turn = Turn(row.round) if row.round else Turn(opponent=other.entrant_numbers[0])
        found[turn].rows.append(row)
        sat[turn][own, side] += 1
    for turn, times in sat.items():
        for (pair, side), _ in times.most_common():
            found[turn].sides.setdefault(pair, _free_side(found[turn], pair, side))
    return dict(sorted(found.items()))


def _free_side(line_up: LineUp, pair: Pair, side: Side) -> Side:
    """If both tables of a match sat the same way, the second pair counts as the other side."""
    rivals = (each for each, sat in line_up.sides.items() if sat is side)
    is_taken = any(line_up.boards_of(each) & line_up.boards_of(pair) for each in rivals)
    return next(each for each in Side if (each is side) != is_taken)


def boards_seen_twice(line_ups: Iterable[LineUp]) -> dict[int, list[int]]:
    """By place, the boards that a player would hold at both tables of a match."""
    seats: dict[tuple[int, frozenset[str]], list[Pair]] = defaultdict(list)
    for line_up in line_ups:
        for row in line_up.rows:
            teams = frozenset((row.ns.plays_for, row.ew.plays_for))
            seats[row.board.number, teams].append(row.ns if row.ns in line_up.sides else row.ew)
    twice = defaultdict(list)
    for (board, _), pairs in seats.items():
        if len(pairs) == 2:  # with more, the number was dealt afresh
            for place in {*numbers_in(pairs[0].line_up)} & {*numbers_in(pairs[1].line_up)}:
                twice[place].append(board)
    return dict(sorted(twice.items()))
