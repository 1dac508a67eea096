"""A section's movement and incidents, as the facts from which its lines follow."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from scoring.bridge.facts import EntrantKey
from scoring.bridge.meetings import boards_as_planned
from scoring.bridge.movements.movement import Movement
from scoring.bridge.night import Absence, DueLine, Missed, Night, WrongBoard
from scoring.models import Board, Entrant, Incident, Pair, Section
from scoring.models.incident import IncidentKind

BOARD_KINDS = (IncidentKind.RENUMBERED, IncidentKind.REMOVED)


def night_of(section_id: int) -> Night:
    section = Section.objects.get(pk=section_id)
    return replace(incidents_of_night(section), planned=tuple(_planned(section)))


def incidents_of_night(section: Section) -> Night:
    """With no planned lines, so that the movement need not be read."""
    incidents = list(section.incidents.select_related("pair__section", "entrant__session"))
    cancelled = [each for each in incidents if each.kind == IncidentKind.CANCELLED]
    return Night(
        planned=(),
        absences=tuple(_absences(section, incidents)),
        cancelled_from=_first_round(cancelled),
        void_from=_first_round(each for each in cancelled if each.void_results),
        wrong_boards=tuple(
            WrongBoard(each.board_id, each.pair_id, each.opponents_id, each.round)
            for each in incidents
            if each.board_id and each.pair_id and each.opponents_id
        ),
    )


def absent_in(section: Section, round_: int) -> set[EntrantKey]:
    """The pairs, teams or individuals who have not yet come, or have gone home."""
    incidents = section.incidents.select_related("pair__section", "entrant__section")
    return {
        absent.key
        for each in incidents
        if (absent := _absent(each)) and _absence(each, 0).covers(round_)
    }


def boards_of(section: Section, movement: Movement | None) -> dict[int, Board]:
    """The stored boards, by the numbers that the movement calls them. Removed ones are left out."""
    stored = Board.objects.filter(session=section.session_id).in_bulk()
    changed = dict(
        section.incidents.filter(kind__in=BOARD_KINDS).values_list("planned_board", "board")
    )
    ids = boards_as_planned({pk: board.number for pk, board in stored.items()}, changed)
    numbers = (
        {number for seating in movement.seatings for number in seating.boards} if movement else ()
    )
    return {number: stored[ids[number]] for number in sorted(numbers) if number in ids}


def movement_by_board_id(movement: Movement, boards: Mapping[int, Board]) -> Movement:
    """With the ids of `boards` in place of their numbers."""
    seatings = (
        seating._replace(boards=tuple(boards[n].pk for n in seating.boards if n in boards))
        for seating in movement.seatings
    )
    return replace(movement, seatings=tuple(seatings))


def movement_as_numbered(section: Section) -> Movement | None:
    """With the numbers that its boards bear, and without those that were removed.

    Callers with several sections prefetch `incidents__board`.
    """
    if (movement := section.movement) is None:
        return None
    changed = {
        incident.planned_board: incident.board.number if incident.board else None
        for incident in section.incidents.all()
        if incident.kind in BOARD_KINDS
    }
    seatings = (
        seating._replace(boards=tuple(filter(None, (changed.get(n, n) for n in seating.boards))))
        for seating in movement.seatings
    )
    return replace(movement, seatings=tuple(seatings))


def _planned(section: Section) -> list[DueLine]:
    """A seat whose pair has been removed is a sit-out."""
    if (movement := section.movement) is None:
        return []
    pairs = {pair.key._replace(section=""): pair.pk for pair in section.pairs.all()}
    boards = boards_of(section, movement)
    return [
        DueLine(boards[number].pk, pairs[seating.ns], pairs[seating.ew], *seating[:2])
        for seating in movement.played
        if seating.ns in pairs and seating.ew in pairs
        for number in seating.boards
        if number in boards
    ]


def _absent(incident: Incident) -> Pair | Entrant | None:
    return incident.pair or incident.entrant if incident.missed and incident.round else None


def _absences(section: Section, incidents: list[Incident]) -> Iterator[Absence]:
    """A team's or an individual's covers every pair that plays for it."""
    pairs = list(section.pairs.all()) if any(each.entrant_id for each in incidents) else []
    for incident in incidents:
        match _absent(incident):
            case Pair(pk=pk):
                yield _absence(incident, pk)
            case Entrant(number=number):
                yield from (_absence(incident, p.pk) for p in pairs if number in p.entrant_numbers)


def _absence(incident: Incident, pair: int) -> Absence:
    who, round_, missed = _absent(incident), incident.round or 1, Missed(incident.missed)
    if incident.kind == IncidentKind.LEFT:
        return Absence(pair, round_, incident.back_in, missed, f"{who} had left.")
    return Absence(pair, 1, round_, missed, f"{who} arrived late.")


def _first_round(incidents: Iterable[Incident]) -> int | None:
    return min((each.round for each in incidents if each.round), default=None)
