"""Each section's briefing: what to announce, and where the boards go."""

from dataclasses import dataclass, replace

from scoring.bridge.movements.announcement import Point, announcement, sit_outs
from scoring.bridge.movements.board_plan import Copy, board_plan
from scoring.bridge.movements.byes import with_sit_outs_as_a_seat
from scoring.bridge.movements.late_pairs import once_arrived
from scoring.bridge.movements.late_words import Telling
from scoring.bridge.movements.movement import Movement
from scoring.bridge.movements.rover import roving_in, without_added_table
from scoring.models import ClubSession, Section
from scoring.queries.live.late_pair import arrivals_in, tellings_of
from scoring.queries.night import movement_as_numbered


@dataclass(frozen=True)
class Briefing:
    movement: Movement
    points: list[Point]
    copies: list[Copy]
    sit_outs: dict[int, str]
    tellings: tuple[Telling, ...] = ()  # about late pairs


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
    firsts = arrivals_in(section)
    idle = {
        round_: labels
        for round_, keys in sit_outs(once_arrived(movement, firsts)).items()
        if (labels := ", ".join(key.label() for key in keys if firsts.get(key, 1) <= round_))
    }
    # A rover's added table borrows its boards, so they are put out as if it were not there.
    roving = roving_in(movement)
    copies = board_plan(without_added_table(movement, roving) if roving else movement)
    tellings = tuple(tellings_of(section).values())
    return Briefing(movement, announcement(movement), copies, idle, tellings)
