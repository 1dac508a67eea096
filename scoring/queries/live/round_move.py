"""The move after a round, for every section."""

from collections import defaultdict

from scoring.bridge.facts import PairKey
from scoring.bridge.grouped import grouped
from scoring.bridge.movements.appendix import appendix_in
from scoring.bridge.movements.next_move import (
    BY_THE_CARDS,
    BY_THE_DRAW,
    Move,
    Place,
    appendix_move,
    move_between,
    players_move,
    teams_move,
)
from scoring.bridge.seats import Side
from scoring.bridge.section_groups import group_title
from scoring.models import ClubSession
from scoring.queries.live.progress import Room
from scoring.queries.results import one_moment

_MOST_LINES = 10  # on a wall that several sections share


def moves_after(session: ClubSession, room: Room, round_: int) -> list[tuple[str, Move]]:
    """Each under its sections' title, or under none if it is everybody's."""
    kind = session.rules.event.kind
    if kind.is_swiss:
        return [("", Move((BY_THE_DRAW,)))] if round_ < room.last_round else []
    with one_moment():
        pairs = session.pairs.select_related("section").in_bulk()
        meetings = list(
            session.meetings.filter(round__number__in=[round_, round_ + 1]).values_list(
                "round__number", "table", "ns", "ew"
            )
        )
    if kind.has_own_entrants:
        seats = [
            (number, Place(table, side), pair.entrant_numbers)
            for number, table, *seated in meetings
            for side, pair in zip(Side, map(pairs.get, seated), strict=True)
            if pair and (all(seated) or kind.has_teams)
        ]
        now, then = ({at: who for n, at, who in seats if n == x} for x in (round_, round_ + 1))
        move = teams_move(now, then) if kind.has_teams else players_move(now, then)
        return [("", move)] if round_ < room.last_round else []
    places: dict[tuple[str, int], dict[PairKey, Place]] = defaultdict(dict)
    starts: dict[PairKey, Side] = {}
    for number, table, *seated in meetings:
        for side, pair in zip(Side, map(pairs.get, seated), strict=True):
            if pair:
                places[pair.section.letter, number][pair.key] = Place(table, side)
                starts.setdefault(pair.key, Side(pair.direction or side))
    sections = {pair.section.letter: pair.section for pair in pairs.values()}

    def move_in(letter: str) -> Move:
        now, then = places[letter, round_], places[letter, round_ + 1]
        movement = sections[letter].movement
        if movement and (appendix := appendix_in(movement)):
            return appendix_move(appendix, then, starts)
        return move_between(now, then, starts)

    moves = {x.letter: move_in(x.letter) for x in room.sections if round_ < x.last_round}
    alike = grouped(moves, moves.__getitem__)
    if len(alike) > 1 and sum(len(move.rules + move.pairs) for move in alike) > _MOST_LINES:
        return [("", Move((BY_THE_CARDS,)))]
    return [
        (group_title(tuple(letters)) if len(letters) < len(room.sections) else "", move)
        for move, letters in alike.items()
    ]
