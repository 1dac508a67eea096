"""Which entrants of different sessions are one entry. Their numbers say nothing."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations

from scoring.bridge.combined.plan import Slot
from scoring.bridge.facts import Entrant, Person

# An entry's slots. The first is its own, and any stand-ins' are last.
Joined = list[Slot]
Entrants = Mapping[Slot, Entrant]  # with names and numbers as they are to be compared


def is_same(one: Person, other: Person) -> bool:
    """By the best evidence that both have: the club's record, a number, and then the name."""
    for ours, theirs in zip(_evidence(one), _evidence(other), strict=True):
        if ours and theirs:
            return ours == theirs
    return False


def _evidence(person: Person) -> tuple[object, ...]:
    return person.id, person.national_number, person.club_number, person.name


def _marks(entrant: Entrant) -> set[tuple[int, object]]:
    """Entrants with none in common need no comparing."""
    marks = {each for player in entrant.players for each in enumerate(_evidence(player))}
    return {(kind, mark) for kind, mark in marks | {(-1, entrant.name.casefold())} if mark}


def _named(entrant: Entrant) -> list[Person]:
    return [player for player in entrant.players if any(_evidence(player))]


def _likeness(one: Entrant, other: Entrant, has_teams: bool) -> int:
    """0 unless they are one entry. A team may change players, and a pair may not."""
    ours, theirs = _named(one), _named(other)
    shared = min(
        sum(any(is_same(player, each) for each in among) for player in players)
        for players, among in ((ours, theirs), (theirs, ours))
    )
    if not has_teams:
        return shared if shared == len(ours) == len(theirs) else 0
    is_namesake = bool(one.name) and one.name.casefold() == other.name.casefold()
    if shared > 2 or 0 < shared == len(ours) == len(theirs):
        return 2 * shared + is_namesake
    return int(is_namesake and bool(shared or not ours or not theirs))


def join(entrants: Entrants, ties: Mapping[Slot, Slot], has_teams: bool) -> list[Joined]:
    """A tie that cannot hold, as when the entry itself played that session, is passed over."""
    ties = {slot: to for slot, to in ties.items() if slot != to and {slot, to} <= entrants.keys()}
    while True:
        entries = _by_players({s: each for s, each in entrants.items() if s not in ties}, has_teams)
        entry_of = {slot: entry for entry in entries for slot in entry}
        for slot, to in ties.items():
            entry = entry_of.get(to, [slot])
            if slot.session in {each.session for each in entry}:
                del ties[slot]
                break
            entry.append(slot)
        else:
            return entries


def _by_players(entrants: Entrants, has_teams: bool) -> list[Joined]:
    entries: list[Joined] = []
    marked: dict[object, set[int]] = defaultdict(set)
    for session in sorted({slot.session for slot in entrants}):
        slots = [slot for slot in entrants if slot.session == session]
        alike = {
            (slot, at): max(_likeness(entrants[slot], entrants[s], has_teams) for s in entries[at])
            for slot in slots
            for at in {at for mark in _marks(entrants[slot]) for at in marked[mark]}
        }
        found = dict(_clear_matches(alike))
        for slot in slots:
            if (at := found.get(slot, len(entries))) == len(entries):
                entries.append([])
            entries[at].append(slot)
            for mark in _marks(entrants[slot]):
                marked[mark].add(at)
    return entries


def _clear_matches(alike: Mapping[tuple[Slot, int], int]) -> Iterator[tuple[Slot, int]]:
    """The likest first. Where two are equally like a third, none of them is guessed at."""
    taken: set[object] = set()
    for level in sorted(set(alike.values()) - {0}, reverse=True):
        matches = [each for each in alike if alike[each] == level and taken.isdisjoint(each)]
        claims = Counter(end for match in matches for end in match)
        yield from (match for match in matches if all(claims[end] == 1 for end in match))
        taken.update(claims)


def doubtful(
    entries: Sequence[Joined], entrants: Entrants, is_settled: Callable[[Slot], bool]
) -> list[tuple[Slot, Slot]]:
    """Entries that may be one, each by its first slot: they never met, and have a player or a
    name in common, or else one has no names and both have the same number."""
    marked: dict[object, list[int]] = defaultdict(list)
    unnamed = {slot.key for slot, entrant in entrants.items() if not _marks(entrant)}
    for at, entry in enumerate(entries):
        if not any(map(is_settled, entry)):
            marks = {mark for slot in entry for mark in _marks(entrants[slot])}
            for mark in (*marks, *(unnamed & {slot.key for slot in entry})):
                marked[mark].append(at)
    sessions = [{slot.session for slot in entry} for entry in entries]
    near = {both for sharing in marked.values() for both in combinations(sharing, 2)}
    return [
        (entries[one][0], entries[other][0])
        for one, other in sorted(near)
        if sessions[one].isdisjoint(sessions[other])
    ]
