"""The pairs that lines name where the entrants are teams or individuals."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

from scoring.bridge.facts import NOBODY, Entrant, EntrantKey, PairFacts, PairKey, PairLine, Person
from scoring.bridge.seats import Side


class Partnership(NamedTuple):
    plays_for: tuple[EntrantKey, ...]
    tag: str
    places: tuple[int, ...]  # of its players in each entrant's list, from 1

    @classmethod
    def of_team(cls, team: EntrantKey, side: Side, places: Iterable[int] = ()) -> Self:
        """`3-1-4` is team 3's first and fourth players. With no line-up it is `3NS` or `3EW`."""
        lineup = tuple(sorted(places))
        ending = "".join(f"-{place}" for place in lineup) or side.value
        return cls((team,), f"{team.number}{ending}", lineup)

    @classmethod
    def of_players(cls, first: EntrantKey, second: EntrantKey) -> Self:
        """North and South, or East and West: `8-1`."""
        return cls((first, second), f"{first.number}-{second.number}", (1,))

    def facts(self, key: PairKey, players: Mapping[EntrantKey, tuple[Person, ...]]) -> PairFacts:
        seated = (
            player
            for entrant in self.plays_for
            for place, player in enumerate(players.get(entrant, ()), 1)
            if place in self.places and player != NOBODY
        )
        return PairFacts(key, tuple(seated), plays_for=self.plays_for, tag=self.tag)


class Partnerships:
    """Gives each pair a key when it is first seen, and the same key after that."""

    def __init__(self) -> None:
        self._keys: dict[Partnership, PairKey] = {}

    def of_team(self, team: EntrantKey, side: Side, places: Iterable[int] = ()) -> PairKey:
        return self._key(Partnership.of_team(team, side, places))

    def of_players(self, first: EntrantKey, second: EntrantKey) -> PairKey:
        return self._key(Partnership.of_players(first, second))

    def _key(self, pair: Partnership) -> PairKey:
        # In a series that no team or individual is in, so that a key is never both.
        fresh = PairKey(pair.plays_for[0].section, PairLine.NS, len(self._keys) + 1)
        return self._keys.setdefault(pair, fresh)

    def entrants(self, listed: Iterable[Entrant] = ()) -> tuple[Entrant, ...]:
        """Those listed, and any other that has been seated, in order."""
        found = {key: Entrant(key) for pair in self._keys for key in pair.plays_for}
        found |= {entrant.key: entrant for entrant in listed}
        return tuple(sorted(found.values(), key=lambda entrant: entrant.key.order))

    def pairs(self, entrants: Iterable[Entrant] = ()) -> tuple[PairFacts, ...]:
        players = {entrant.key: entrant.players for entrant in entrants}
        return tuple(pair.facts(key, players) for pair, key in self._keys.items())
