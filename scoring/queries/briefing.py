"""Each section's briefing: what to announce, and where the boards go."""

from dataclasses import dataclass, replace

from scoring.bridge.movements.announcement import Point, announcement, sit_outs
from scoring.bridge.movements.board_plan import Copy, board_plan
from scoring.bridge.movements.byes import with_sit_outs_as_a_seat
from scoring.bridge.movements.movement import Movement
from scoring.models import ClubSession, Section
from scoring.queries.night import movement_as_numbered


@dataclass(frozen=True)
class Briefing:
    movement: Movement
    points: list[Point]
    copies: list[Copy]
    sit_outs: dict[int, str]


def briefings(session: ClubSession) -> list[tuple[Section, Briefing | None]]:
    """A section with no movement has none."""
    sections = session.sections.prefetch_related("pairs", "incidents__board")
    return [(section, _briefing(section)) for section in sections]


def _briefing(section: Section) -> Briefing | None:
    if (movement := movement_as_numbered(section)) is None:
        return None
    movement = with_sit_outs_as_a_seat(movement)
    # A pair that was removed leaves a half table, and one that joined fills it.
    present = {pair.key._replace(section="") for pair in section.pairs.all()}
    empty = movement.starting_sides.keys() - present
    if len(empty) <= 1:
        movement = replace(movement, missing=min(empty, default=None))
    else:
        played = tuple(row for row in movement.seatings if empty.isdisjoint(row[2:4]))
        movement = replace(movement, seatings=played, missing=None)
    if not movement.played:
        return None
    idle = {
        round_: ", ".join(key.label() for key in keys)
        for round_, keys in sit_outs(movement).items()
    }
    return Briefing(movement, announcement(movement), board_plan(movement), idle)
