"""The check of a movement for teams: that of its pairs, and that every match has both tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from statistics import pstdev

from scoring.bridge.movements.movement import Movement, numbered
from scoring.bridge.movements.sit_outs import SitOuts, are_uneven
from scoring.bridge.movements.validation import SharedBoards, shared_boards, validate


@dataclass(frozen=True)
class TeamsReport:
    """A movement with errors cannot be played. The rest are for the director to know."""

    errors: list[str]
    repeat_matches: list[tuple[int, int]]
    never_meet: list[tuple[int, int]]
    shared_boards: list[SharedBoards]
    sit_outs: SitOuts

    @property
    def uneven_sit_outs(self) -> bool:
        return are_uneven(self.sit_outs)


def validate_teams(movement: Movement) -> TeamsReport:
    met = _matches(movement)
    at_home = Counter(row.ns.number for row in movement.played)
    return TeamsReport(
        errors=[*validate(movement).errors, *_match_faults(movement)],
        repeat_matches=[teams for teams, times in met.items() if times > 1],
        never_meet=[teams for teams, times in met.items() if not times],
        shared_boards=shared_boards(movement),
        sit_outs={team: movement.rounds - at_home[team] for team in _teams(movement)},
    )


def teams_balance(movement: Movement) -> float:
    """The standard deviation of the number of matches between every two teams. 0 is perfect."""
    return pstdev(list(_matches(movement).values()) or [0])


def _teams(movement: Movement) -> list[int]:
    return sorted({key.number for key in movement.pairs})


def _matches(movement: Movement) -> dict[tuple[int, int], int]:
    hosted = Counter((row.ns.number, row.ew.number) for row in movement.played)
    return {teams: hosted[teams] for teams in combinations(_teams(movement), 2)}


def _match_faults(movement: Movement) -> Iterator[str]:
    hosted: defaultdict[tuple[int, int], set[int]] = defaultdict(set)
    for row in movement.played:
        hosted[row.ns.number, row.ew.number].update(row.boards)
    for row in sorted(movement.played):
        place, home, away = f"Round {row.round}, table {row.table}", row.ns.number, row.ew.number
        if home == away:
            yield f"{place}: team {home} cannot play against itself."
        elif alone := set(row.boards) - hosted[away, home]:
            yield (
                f"{place}: teams {home} and {away} never play {numbered('board', alone)} "
                "at their other table."
            )
