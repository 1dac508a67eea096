"""What comparing two copies of a file needs besides, where there are entrants or fixtures."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count

from scoring.bridge.facts import (
    NOBODY,
    Entrant,
    EntrantKey,
    Fixture,
    Line,
    PairFacts,
    PairKey,
    PairLine,
    SessionFacts,
)
from scoring.bridge.partnerships import Partnership
from scoring.bridge.seats import Side
from scoring.queries.likeness import name_key


def goes_by_round(*copies: SessionFacts) -> bool:
    """Whether a board's number may stand for another deal in another round."""
    for facts in copies:
        kind = facts.rules.event.kind
        if kind.is_swiss:
            return True
        if kind.has_matches:
            due = (line for line in facts.lines if line.counts or line.is_blank)
            seats = [(line.board, facts.entrants_of(line.ns)) for line in due]
            if len(set(seats)) < len(seats):
                return True
    return False


class SessionKeys:
    """A file numbers its partnerships as they first appear. This gives them the session's keys."""

    def __init__(self, session: SessionFacts, by_round: bool) -> None:
        self.session, self._by_round = session, by_round
        self._seated = {self._table(line, session): line for line in session.lines}
        self._by_tag = {pair.tag: pair.key for pair in reversed(session.pairs)}
        self._unused = count(1 + max((pair.key.number for pair in session.pairs), default=0))

    def onto(self, facts: SessionFacts) -> SessionFacts:
        if not self.session.rules.event.kind.has_own_entrants:
            return facts
        pairs: dict[PairKey, PairFacts] = {}
        lines = []
        for line in facts.lines:
            ours = self._seated.get(self._table(line, facts))
            ns, ew = (
                self._known(facts.pair_by_key[line.pair(side)], ours and ours.pair(side), facts)
                for side in Side
            )
            pairs |= {ns.key: ns, ew.key: ew}
            lines.append(line._replace(ns=ns.key, ew=ew.key))
        return replace(facts, pairs=tuple(pairs.values()), lines=tuple(lines))

    def _table(self, line: Line, facts: SessionFacts) -> object:
        sides = facts.entrants_of(line.ns), facts.entrants_of(line.ew)
        return line.board, self._by_round and line.round, sides

    def _known(self, pair: PairFacts, sat_there: PairKey | None, facts: SessionFacts) -> PairFacts:
        tag = self._tag(pair, facts)
        if sat_there:
            ours = self.session.pair_by_key[sat_there]
            if tag == ours.tag or tag.endswith(tuple(Side)):  # no line-up takes none away
                return replace(pair, key=ours.key, tag=ours.tag)
        if tag not in self._by_tag:
            self._by_tag[tag] = PairKey(pair.key.section, PairLine.NS, next(self._unused))
        return replace(pair, key=self._by_tag[tag], tag=tag)

    def _tag(self, pair: PairFacts, facts: SessionFacts) -> str:
        """Another program may list a team's players in another order."""
        team = pair.plays_for[0]
        ours, theirs = (_names(each.entrant_by_key.get(team)) for each in (self.session, facts))
        is_reordered = theirs != ours and set(theirs) <= set(ours)
        if len(pair.plays_for) > 1 or len(pair.players) < 2 or not is_reordered:
            return pair.tag
        places = {ours.index(name_key(player.label)) + 1 for player in pair.players}
        return Partnership.of_team(team, Side.NS, places).tag if len(places) == 2 else pair.tag


def _names(entrant: Entrant | None) -> list[str]:
    return [name_key(player.label) for player in entrant.players] if entrant else []


def as_a_pair(entrant: Entrant) -> PairFacts:
    """So that its names are compared as a pair's are."""
    return PairFacts(entrant.key, tuple(player for player in entrant.players if player != NOBODY))


def status_of(entrant: Entrant) -> object:
    fines = sorted((f.percent_of_top, f.imps, f.victory_points) for f in entrant.penalties)
    return entrant.ranked, entrant.carry_over, fines


def with_details(mine: Entrant, old: Entrant | None, new: Entrant) -> Entrant:
    """The file's name, penalties and carry-over, where the club has not changed them too."""
    if new.name and mine.name in ("", old and old.name):
        mine = replace(mine, name=new.name)
    if old and status_of(old) == status_of(mine) != status_of(new):
        return replace(mine, ranked=new.ranked, carry_over=new.carry_over, penalties=new.penalties)
    return mine


MatchKey = tuple[int | None, frozenset[EntrantKey]]


def merged_fixtures(
    current: SessionFacts, earlier: SessionFacts, later: SessionFacts, notes: list[str]
) -> tuple[tuple[Fixture, ...], tuple[Fixture, ...]]:
    """The session's afterwards, and what the files have said between them."""
    copies = current, earlier, later
    # Programs number the rounds of multiple teams as they please.
    by_round = current.rules.event.kind.is_swiss or any(
        len({frozenset(each.sides) for each in facts.fixtures}) < len(facts.fixtures)
        for facts in copies
    )
    ours, was, theirs = (_by_match(facts.fixtures, by_round) for facts in copies)
    for key in _gone(was, theirs):
        if _result(ours.get(key)) == _result(was.pop(key)):
            ours.pop(key, None)
    for key, new in theirs.items():
        old, mine = was.get(key), ours.get(key)
        if old and _said(new) in (_said(old), _said(mine)):
            continue
        if mine is None and old is None:
            ours[key] = new
        elif mine and _result(mine) in (_result(None), _result(old), _result(new)):
            if _result(mine) != _result(new) and (old or _result(mine) == _result(None)):
                ours[key] = replace(new, round=mine.round, boards=new.boards or mine.boards)
            elif old and new.boards and mine.boards == old.boards:
                ours[key] = replace(mine, boards=new.boards)
        elif _result(new) != _result(None):
            match = later.match_words(new.round, new.sides)
            notes.append(f"{match}: the file has another result; the one given here is kept.")
    return tuple(ours.values()), tuple((was | theirs).values())


def _by_match(fixtures: Iterable[Fixture], by_round: bool) -> dict[MatchKey, Fixture]:
    return {(each.round if by_round else None, frozenset(each.sides)): each for each in fixtures}


def _gone(was: Mapping[MatchKey, Fixture], theirs: Mapping[MatchKey, Fixture]) -> list[MatchKey]:
    """A file that lacks a whole round says nothing of it."""
    rounds = {each.round for each in theirs.values() if len(each.sides) == 2}
    return [key for key, old in was.items() if key not in theirs and old.round in rounds]


def _said(fixture: Fixture | None) -> object:
    return fixture and (fixture.boards, _result(fixture))


def _result(fixture: Fixture | None) -> object:
    """Whichever side is named first. A match that is only drawn has the same as none."""
    return set(_figures(fixture)) if fixture else set()


def _figures(fixture: Fixture) -> Iterator[object]:
    lead = fixture.carry_over and (fixture.carry_over, -fixture.carry_over)
    for name, figures in (("imps", fixture.imps), ("points", fixture.points), ("lead", lead)):
        yield from ((name, *each) for each in zip(fixture.sides, figures or (), strict=False))
    if fixture.at_fault is not None:
        yield frozenset(fixture.at_fault)
