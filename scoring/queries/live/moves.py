"""Where some pairs are due in each round, without reading their lines."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q

from scoring.models import Meeting, Section
from scoring.queries.night import incidents_of_night

Stop = dict[str, Any]


class Moves:
    def __init__(self, section: Section, pair_ids: Collection[int]) -> None:
        night = incidents_of_night(section)
        self._rounds = [
            number
            for number in section.rounds.values_list("number", flat=True)
            if night.cancelled_from is None or number < night.cancelled_from
        ]
        self._stops: dict[tuple[int, int], Stop] = {}
        meetings = Meeting.objects.filter(Q(ns__in=pair_ids) | Q(ew__in=pair_ids))
        for round_, table, ns, ew in meetings.values_list("round__number", "table", "ns", "ew"):
            away = {each.pair for each in night.absences if each.covers(round_)}
            here = {seat: id_ for seat, id_ in (("NS", ns), ("EW", ew)) if id_ and id_ not in away}
            for seat, pair_id in here.items():
                stop = {"round": round_, "table": table, "seat": seat, "sits_out": len(here) < 2}
                self._stops[pair_id, round_] = stop

    def after(self, pair_id: int, round_: int) -> Stop | None:
        """None at the end. A sit-out also says where the pair plays after it."""
        if (number := next((each for each in self._rounds if each > round_), None)) is None:
            return None
        idle = {"round": number, "table": None, "seat": None, "sits_out": True}
        stop = self._stops.get((pair_id, number), idle)
        return stop | {"then": self._played_after(pair_id, number)} if stop["sits_out"] else stop

    def has_played_before(self, pair_id: int, round_: int) -> bool:
        first = self._played_after(pair_id, 0)
        return first is not None and first["round"] < round_

    def _played_after(self, pair_id: int, round_: int) -> Stop | None:
        stops = (self._stops.get((pair_id, each)) for each in self._rounds if each > round_)
        return next((stop for stop in stops if stop and not stop["sits_out"]), None)
