"""A stored movement by the numbers of its teams or individuals, whatever their line-ups."""

from dataclasses import replace

from scoring.bridge.facts import PairKey, PairLine
from scoring.bridge.movements.individual.seating import Individual, PlayerSeating
from scoring.bridge.movements.movement import Movement, pair
from scoring.models import Section
from scoring.queries.night import movement_as_numbered

_EMPTY_SEAT = pair(0, PairLine.EW)


def _playing_for(section: Section) -> dict[PairKey, list[int]]:
    return {each.key._replace(section=""): each.entrant_numbers for each in section.pairs.all()}


def team_movement(section: Section) -> Movement | None:
    """Team 3 is the pairs 3NS and 3EW. A removed team leaves its opponents a bye."""
    if (movement := movement_as_numbered(section)) is None:
        return None
    teams = _playing_for(section)

    def seated(key: PairKey, line: PairLine) -> PairKey:
        return pair(teams[key][0], line) if key in teams else _EMPTY_SEAT

    seatings = tuple(
        row._replace(ns=seated(row.ns, PairLine.NS), ew=seated(row.ew, PairLine.EW))
        for row in movement.seatings
    )
    return replace(movement, seatings=seatings, missing=_EMPTY_SEAT)


def individual_movement(section: Section) -> Individual | None:
    """Without the tables at which a player has been removed."""
    if (movement := movement_as_numbered(section)) is None:
        return None
    players, seatings = _playing_for(section), []
    for row in sorted(movement.seatings):
        if row.ns in players and row.ew in players:
            (north, south), (east, west) = players[row.ns], players[row.ew]
            seatings.append(PlayerSeating(*row[:2], north, south, east, west, row.boards))
    highest = max((max(row.players) for row in seatings), default=0)
    return Individual(movement.name, highest, tuple(seatings)) if seatings else None
