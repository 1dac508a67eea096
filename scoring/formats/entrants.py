"""From who sat at each table to the entrants of a teams event, a Swiss or an individual."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from scoring.bridge.facts import Entrant, EntrantKey, Fixture, PairFacts, Person, SessionFacts
from scoring.bridge.partnerships import Partnerships
from scoring.bridge.seats import Side
from scoring.formats.sittings import Sitting, check_sittings

MOST_TEAM_PLAYERS = 8

Bye = tuple[int, EntrantKey]  # a round, and who sat it out
Lineup = tuple[int, ...]  # places in a team's list of players, from 1


def with_entrants(
    facts: SessionFacts,
    sittings: Sequence[Sitting],
    listed: Iterable[Entrant],
    byes: Iterable[Bye],
    warnings: list[str],
) -> SessionFacts:
    """`facts` has the rules and the boards, and at Swiss pairs the pairs too."""
    kind = facts.rules.event.kind
    check_sittings(sittings, kind)
    fixtures = _byes(sittings, byes, kind.entrant, warnings) if kind.is_swiss else ()
    resting = [fixture.sides[0] for fixture in fixtures]
    if kind.has_matches and not kind.has_teams:
        pairs = {key: PairFacts(key) for key in resting} | facts.pair_by_key
        in_order = tuple(sorted(pairs.values(), key=lambda pair: pair.key.order))
        return replace(facts, pairs=in_order, fixtures=fixtures)

    known = {key: Entrant(key) for key in resting} | {entrant.key: entrant for entrant in listed}
    lineups, partnerships = _Lineups(sittings, known), Partnerships()
    warnings.extend(
        f"Team {key.number} can have {MOST_TEAM_PLAYERS} players at most, so {player.label} and "
        "any after are left out. Check that each name is always spelt the same way."
        for key, player in lineups.overfull.items()
    )
    lines = []
    for sitting in sittings:
        ns, ew = (
            partnerships.of_team(seated[0], side, lineups.at(sitting, side))
            if kind.has_teams
            else partnerships.of_players(*seated)
            for side in Side
            for seated in [sitting.party(side).entrants]
        )
        lines.append(sitting.line._replace(ns=ns, ew=ew))
    entrants = partnerships.entrants(lineups.teams.values())
    pairs_seated = partnerships.pairs(entrants)
    return replace(
        facts, lines=tuple(lines), pairs=pairs_seated, entrants=entrants, fixtures=fixtures
    )


class _Lineups:
    """Each team's players, gathered from its lines, and which two of them sat where."""

    def __init__(self, sittings: Iterable[Sitting], teams: dict[EntrantKey, Entrant]) -> None:
        self.teams = dict(teams)
        self.overfull: dict[EntrantKey, Person] = {}  # with the first who found no place
        self._named: dict[Hashable, set[Lineup]] = defaultdict(set)
        for sitting in sittings:
            for side in Side:
                party = sitting.party(side)
                places = {self._place(party.entrants[0], player) for player in party.players}
                if len(places) == 2 and 0 not in places:
                    for scope in self._scopes(sitting, side):
                        self._named[scope].add(tuple(sorted(places)))

    def at(self, sitting: Sitting, side: Side) -> Lineup:
        """Names on one line hold for its match, or the whole event, unless others are given."""
        for scope in self._scopes(sitting, side):
            if named := self._named.get(scope):
                return next(iter(named)) if len(named) == 1 else ()
        return ()

    @staticmethod
    def _scopes(sitting: Sitting, side: Side) -> list[Hashable]:
        seat = (sitting.party(side).entrants, side)
        match = (seat, sitting.party(side.other).entrants, sitting.line.round)
        return [(match, sitting.line.board), match, seat]

    def _place(self, key: EntrantKey, player: Person) -> int:
        """0 if the team is full."""
        team = self.teams.get(key) or Entrant(key)
        for place, other in enumerate(team.players, 1):
            if other.label.casefold() == player.label.casefold():
                return place
        if len(team.players) >= MOST_TEAM_PLAYERS:
            self.overfull.setdefault(key, player)
            return 0
        self.teams[key] = replace(team, players=(*team.players, player))
        return len(team.players) + 1


def _byes(
    sittings: Sequence[Sitting], written: Iterable[Bye], noun: str, warnings: list[str]
) -> tuple[Fixture, ...]:
    """Those that are written. The engine gives one to the odd one out of a round, too."""
    present: dict[int, set[EntrantKey]] = defaultdict(set)
    for sitting in sittings:
        present[sitting.line.round or 0].update(sitting.ns.entrants, sitting.ew.entrants)
    byes = {(round_, key) for round_, key in written if key not in present[round_]}
    for round_, key in byes:
        present[round_].add(key)
    field = set().union(*present.values())
    for round_, seated in sorted(present.items()):
        absent = sorted(field - seated, key=lambda key: key.order)
        if len(absent) > len(field) % 2:
            numbers = ", ".join(str(key.number) for key in absent)
            warnings.append(
                f"Round {round_} has no results for {noun}{'s' * (len(absent) > 1)} {numbers}. "
                "For a bye, add a line with “bye” as the opponent."
            )
    return tuple(Fixture(round_, (key,)) for round_, key in sorted(byes))
