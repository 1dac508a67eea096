"""A shown Swiss round as its players need it: tables, opponents and boards, but no figures."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from scoring.bridge.facts import Entrant, EntrantKey
from scoring.bridge.matches import MatchState
from scoring.bridge.movements.movement import number_ranges
from scoring.bridge.night import DEPRIVED
from scoring.bridge.results import Results
from scoring.bridge.seats import Side
from scoring.bridge.swiss.byes import has_begun


class Named(NamedTuple):
    number: int
    name: str  # a team's own, or else made from its players'
    player_ids: str


def named(entrant: Entrant) -> Named:
    known = [player for player in entrant.players if player.id]
    name = f"{known[0].label}’s team" if len(known) > 2 else entrant.names
    return Named(entrant.key.number, entrant.name or name, " ".join(str(each.id) for each in known))


@dataclass
class Sitting:
    """An entrant's play against one opponent."""

    opponent: Named
    tables: dict[Side, int] = field(default_factory=dict)
    board_numbers: set[int] = field(default_factory=set)

    @property
    def seats(self) -> list[tuple[Side, int]]:
        return [(side, self.tables[side]) for side in Side if side in self.tables]

    @property
    def boards(self) -> str:
        return number_ranges(self.board_numbers)


class DrawRow(NamedTuple):
    entrant: Named
    sittings: list[Sitting]  # two in a triangle
    has_bye: bool


@dataclass(frozen=True)
class DrawSheet:
    number: int
    rounds: list[int]  # all that are shown
    planned: int
    noun: str
    rows: list[DrawRow]
    halves: list[str]  # a short triangle's order of play


def draw_sheet(results: Results, number: int | None = None) -> DrawSheet | None:
    """By default, of the round that is being played."""
    facts = results.facts
    rounds = sorted({match.round for match in results.matches if match.round})
    number = _current(results, rounds) if number is None else number
    if not facts.rules.event.kind.is_swiss or number not in rounds:
        return None
    who = {key: named(entrant) for key, entrant in facts.entrant_by_key.items()}
    matches = [match for match in results.matches if match.round == number]
    sittings: dict[EntrantKey, dict[EntrantKey, Sitting]] = defaultdict(dict)
    visitors: dict[EntrantKey, dict[int, None]] = defaultdict(dict)
    for line in sorted(facts.lines, key=lambda line: line.id or 0):
        if line.round == number and line.ruling_reason != DEPRIVED:
            (ns,), (ew,) = facts.entrants_of(line.ns), facts.entrants_of(line.ew)
            visitors[ns][ew.number] = None
            for side, own, other in ((Side.NS, ns, ew), (Side.EW, ew, ns)):
                sitting = sittings[own].setdefault(other, Sitting(who[other]))
                sitting.board_numbers.add(line.board)
                if line.table:
                    sitting.tables.setdefault(side, line.table)
    for match in matches:
        for own, other in (match.sides, match.sides[::-1]) if len(match.sides) == 2 else ():
            sittings[own].setdefault(other, Sitting(who[other]))
    byes = {match.sides[0] for match in matches if match.state is MatchState.BYE}
    rows = [
        DrawRow(who[key], list(sittings[key].values()), key in byes)
        for key in sorted(who, key=lambda key: key.order)
    ]
    halves = [
        f"Team {home.number}’s North-South play team {' first, then team '.join(map(str, met))}."
        for home in sorted({side for match in matches if match.is_half for side in match.sides})
        if len(met := visitors[home]) == 2
    ]
    planned = max(facts.rules.planned_rounds, rounds[-1])
    return DrawSheet(number, rounds, planned, facts.rules.event.kind.entrant, rows, halves)


def _current(results: Results, rounds: list[int]) -> int:
    """A draw that is a round behind is shown while the round before it is still being played."""
    last = max(rounds, default=0)
    if results.facts.rules.lagged_draw:
        before = [match for match in results.matches if match.round == last - 1]
        latest = [match for match in results.matches if match.round == last]
        if any(match.points is None for match in before) and not any(map(has_begun, latest)):
            return last - 1
    return last
