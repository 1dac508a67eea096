"""A session's pairs in the order of a walk round the room in round one."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from scoring.bridge.seats import Side
from scoring.models import ClubSession, Pair


class Table(NamedTuple):
    section: str
    number: int | None  # None for the pairs that no movement seats in round one
    pairs: list[tuple[Pair, str]]  # each with the way that it sits, if that is known


def tables_of(session: ClubSession) -> list[Table]:
    pairs = sorted(session.pairs.select_related("section"), key=lambda pair: pair.key.order)
    sections = groupby(pairs, key=lambda pair: pair.section_id)
    return [table for _, own in sections for table in _tables(list(own)) if table.pairs]


def _tables(pairs: list[Pair]) -> Iterator[Table]:
    section = pairs[0].section
    waiting = {pair.key._replace(section=""): pair for pair in pairs}
    seatings = sorted(movement.seatings) if (movement := section.movement) else []
    for seating in seatings:
        if seating.round == seatings[0].round:
            sides = ((seating.ns, Side.NS), (seating.ew, Side.EW))
            seated = [(waiting.pop(key), side.value) for key, side in sides if key in waiting]
            yield Table(section.letter, seating.table, seated)
    yield Table(section.letter, None, [(pair, "") for pair in waiting.values()])
