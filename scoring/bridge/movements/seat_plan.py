"""A movement for any kind of event: meetings of pairs, and whom each of those pairs plays for."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from scoring.bridge.facts import PairKey, PairLine, entrant_key
from scoring.bridge.movements.individual.seating import Individual
from scoring.bridge.movements.movement import Movement
from scoring.bridge.partnerships import Partnership, Partnerships
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Event
from scoring.bridge.seats import Side

# A team starts with its first two players North-South, and the next two East-West.
FIRST_LINE_UP = {PairLine.NS: (1, 2), PairLine.EW: (3, 4)}


@dataclass(frozen=True)
class SeatPlan:
    movement: Movement
    partnerships: Mapping[PairKey, Partnership] = field(default_factory=dict)  # none at pairs

    @property
    def entrants(self) -> list[int]:
        """The numbers of the teams or the individuals."""
        return sorted({key.number for pair in self.partnerships.values() for key in pair.plays_for})


def seat_plan(layout: Movement | Individual, event: Event) -> SeatPlan:
    if isinstance(layout, Individual) != (event is Event.INDIVIDUAL):
        raise Refusal(f"{layout.name} is not a movement for {event.kind.words}.")
    if isinstance(layout, Individual):
        movement = layout.as_pairs(seats := Partnerships())
        players = {pair.key: Partnership.of_players(*pair.plays_for) for pair in seats.pairs()}
        return SeatPlan(movement, players)
    if not event.kind.has_teams:
        return SeatPlan(layout)
    if any(key.line is PairLine.ALL for key in layout.pairs):
        raise Refusal(f"{layout.name} is not a movement for {event.kind.words}.")
    return SeatPlan(layout, team_pairs({key.number for key in layout.pairs}))


def team_pairs(teams: Iterable[int]) -> dict[PairKey, Partnership]:
    return {
        PairKey("", line, team): Partnership.of_team(entrant_key(team, ""), Side(line), places)
        for team in sorted(teams)
        for line, places in FIRST_LINE_UP.items()
    }
