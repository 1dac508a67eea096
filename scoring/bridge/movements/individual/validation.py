"""The check of an individual."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from scoring.bridge.movements.individual.seating import Individual
from scoring.bridge.movements.movement import numbered
from scoring.bridge.movements.sit_outs import SitOuts, are_uneven
from scoring.bridge.movements.validation import SharedBoards, shared_boards
from scoring.bridge.partnerships import Partnerships


class RepeatPartners(NamedTuple):
    players: tuple[int, int]
    rounds: tuple[int, ...]


@dataclass(frozen=True)
class IndividualReport:
    """A movement with errors cannot be played. The rest are for the director to know."""

    errors: list[str]
    repeat_partners: list[RepeatPartners]
    shared_boards: list[SharedBoards]
    sit_outs: SitOuts

    @property
    def uneven_sit_outs(self) -> bool:
        return are_uneven(self.sit_outs)


def validate_individual(movement: Individual) -> IndividualReport:
    together = defaultdict(list)
    for row in sorted(movement.seatings):
        for players in row.partnerships:
            together[min(players), max(players)].append(row.round)
    rounds = {row.round for row in movement.seatings}
    idle = Counter(player for round_ in rounds for player in movement.sitting_out(round_))
    return IndividualReport(
        errors=list(dict.fromkeys(_faults(movement))),
        repeat_partners=[
            RepeatPartners(players, tuple(at)) for players, at in together.items() if len(at) > 1
        ],
        shared_boards=shared_boards(movement.as_pairs(Partnerships())),
        sit_outs={player: idle[player] for player in movement.everyone},
    )


def _faults(movement: Individual) -> Iterator[str]:
    if not movement.seatings:
        yield "The movement has no table at which four players play."
    tables, seated = set(), set()
    played: defaultdict[int, set[int]] = defaultdict(set)
    for row in sorted(movement.seatings):
        place = f"Round {row.round}, table {row.table}"
        if (row.round, row.table) in tables:
            yield f"{place}: the table is used more than once."
        tables.add((row.round, row.table))
        if not row.boards:
            yield f"{place}: there are no boards."
        if twice := [board for board, times in Counter(row.boards).items() if times > 1]:
            yield f"{place}: {numbered('board', twice)} would be played twice."
        for player in row.players:
            if player not in movement.everyone:
                yield f"{place}: players run from 1 to {movement.players}, not {player}."
            elif (row.round, player) in seated:
                yield f"{place}: player {player} already has a seat in this round."
            elif again := played[player].intersection(row.boards):
                yield f"{place}: player {player} has already played {numbered('board', again)}."
            seated.add((row.round, player))
            played[player].update(row.boards)
