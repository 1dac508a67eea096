"""Where some pairs are due in each round, without reading their lines."""

from collections.abc import Collection, Iterator
from typing import Any

from django.db.models import Q

from scoring.models import Meeting, Pair, Section
from scoring.queries.names.places import Place, places_of
from scoring.queries.night import incidents_of_night

Stop = dict[str, Any]
# A pair by its id, a player by their place, or whoever sits one way for a team: `("3", "EW")`.
Mover = int | Place | tuple[str, str]


class Moves:
    def __init__(self, section: Section, pair_ids: Collection[int]) -> None:
        night = incidents_of_night(section)
        self._rounds = [
            number
            for number in section.rounds.values_list("number", flat=True)
            if night.cancelled_from is None or number < night.cancelled_from
        ]
        self._stops: dict[tuple[Mover, int], Stop] = {}
        self._pairs = _kindred(section, pair_ids)
        ids = self._pairs.keys() or pair_ids
        meetings = Meeting.objects.filter(Q(ns__in=ids) | Q(ew__in=ids))
        for round_, table, ns, ew in meetings.values_list("round__number", "table", "ns", "ew"):
            away = {each.pair for each in night.absences if each.covers(round_)}
            here = {seat: id_ for seat, id_ in (("NS", ns), ("EW", ew)) if id_ and id_ not in away}
            stop = {"round": round_, "table": table, "seat": None, "sits_out": len(here) < 2}
            for side, id_ in here.items():
                for mover, seat in self._movers(id_, side):
                    self._stops[mover, round_] = stop | {"seat": seat}

    def after(self, pair_id: Mover, round_: int) -> Stop | None:
        """None at the end. A sit-out also says where the pair plays after it."""
        if (number := next((each for each in self._rounds if each > round_), None)) is None:
            return None
        idle = {"round": number, "table": None, "seat": None, "sits_out": True}
        stop = self._stops.get((pair_id, number), idle)
        return stop | {"then": self._played_after(pair_id, number)} if stop["sits_out"] else stop

    def of_pair(self, pair: Pair, round_: int) -> Stop | None:
        """Where a team changes its line-up, this is the way of those who take over the seats."""
        own, now = self.after(pair.pk, round_), self._stops.get((pair.pk, round_))
        if pair.plays_for and own and own["sits_out"] and now:
            return self.after((pair.plays_for, now["seat"]), round_)
        return own

    def has_played_before(self, pair_id: Mover, round_: int) -> bool:
        first = self._played_after(pair_id, 0)
        return first is not None and first["round"] < round_

    def _played_after(self, mover: Mover, round_: int) -> Stop | None:
        stops = (self._stops.get((mover, each)) for each in self._rounds if each > round_)
        return next((stop for stop in stops if stop and not stop["sits_out"]), None)

    def _movers(self, pair_id: int, side: str) -> Iterator[tuple[Mover, str]]:
        yield pair_id, side
        if pair := self._pairs.get(pair_id):
            yield (pair.plays_for, side), side
            yield from zip(places_of(pair), side, strict=False)


def movers_in(pair: Pair) -> list[Mover]:
    """For each of its seats, whose night it is."""
    return [*places_of(pair)] or [pair.pk, pair.pk]


def _kindred(section: Section, pair_ids: Collection[int]) -> dict[int, Pair]:
    """Every pair that plays for the same teams or individuals as these."""
    if not section.session.rules.event.kind.has_own_entrants:
        return {}
    pairs = section.pairs.in_bulk()
    numbers = {number for id_ in pair_ids for number in pairs[id_].entrant_numbers}
    return {id_: pair for id_, pair in pairs.items() if numbers & {*pair.entrant_numbers}}
