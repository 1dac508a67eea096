"""The teams that a file lists, their players, and whose pair a traveller's number is."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from scoring.bridge.facts import MAX_NUMBER, Entrant, EntrantKey, Person, entrant_key
from scoring.bridge.refusal import Refusal
from scoring.formats.numerals import number_up_to
from scoring.formats.pair_cells import is_nobody
from scoring.formats.usebio.document import Node
from scoring.formats.usebio.event import by_section
from scoring.formats.usebio.pairs import read_person, sections_by_name
from scoring.formats.usebio.published import adjustment

MOST_TEAMS = 500
MOST_PLAYERS_LISTED = 200  # in one team, where each pair lists its two again

_LINE_UP = re.compile(r"([0-9]{1,4})[-:./]([0-9]{1,2})[-:./]([0-9]{1,2})")  # a team, two players
_NUMBER = re.compile(r"\D*([0-9]{1,4})\D*")


class Teams:
    def __init__(self, event: Node, warnings: list[str]) -> None:
        self.listed: dict[EntrantKey, Entrant] = {}
        self.nodes: dict[EntrantKey, Node] = {}
        self._named: dict[str, EntrantKey] = {}
        self._line_ups: dict[str, dict[EntrantKey, tuple[int, ...]]] = defaultdict(dict)
        self._places: dict[EntrantKey, dict[int, int]] = {}  # ours, by the file's
        entries = []
        # The event's own list comes before a session's, since it has the final totals.
        in_sessions = {node for each in event.all("SESSION") for node in each.descendants("TEAM")}
        for section, node in sorted(by_section(event, "TEAM"), key=lambda e: e[1] in in_sessions):
            if node.children or (node.attributes and not node.text):
                with node.place():
                    entries.append((section, _id_of(node), node))
        ids = list(dict.fromkeys(text for _, text, _ in entries))
        if len(ids) > MOST_TEAMS:
            raise Refusal(f"The file is over the limit of {MOST_TEAMS} teams.")
        self._numbers = _numbered(ids, warnings)
        self._sections = sections_by_name((section, text) for section, text, _ in entries)
        for section, text, node in entries:
            with node.place():
                self._list(self.find(text, section), node)
        for key, node in self.nodes.items():
            self.listed[key] = replace(self.listed[key], carry_over=adjustment(node, warnings))

    def find(self, text: str, section: str) -> EntrantKey:
        """By its id or its name. A team that is not listed gets a key too."""
        plain = _plain(text)
        if plain not in self._numbers and plain in self._named:
            return self._named[plain]
        if not (number := self._numbers.get(plain) or number_up_to(MAX_NUMBER, plain)):
            raise Refusal(f"“{text}” is not a listed team, nor a number from 1 to {MAX_NUMBER}.")
        return entrant_key(number, self._sections[section])

    def playing(self, text: str, section: str) -> EntrantKey | None:
        """None for the other side of a bye."""
        team = None if is_nobody(text) else self.find(text, section)
        return None if team and self.is_phantom(team) else team

    def is_phantom(self, key: EntrantKey) -> bool:
        team = self.listed.get(key)
        return bool(team and team.name and is_nobody(team.name) and not team.players)

    def owners(self, pair: str, section: str) -> set[EntrantKey]:
        """The teams that have a pair of that number. Several may each have a pair 1."""
        if listed := self._line_ups.get(_plain(pair)):
            return set(listed)
        found = _LINE_UP.fullmatch(_plain(pair))
        return {self.find(found[1], section)} if found and int(found[1]) else set()

    def likely_owner(self, pair: str, section: str) -> EntrantKey | None:
        """A pair that nobody lists may go by its team's number, as `3` or `3NS`."""
        owners = {
            key for key in self.owners(pair, section) if key.section == self._sections[section]
        }
        if len(owners) == 1:
            return owners.pop()
        found = _NUMBER.fullmatch(pair)
        return self.find(found[1], section) if found and int(found[1]) and not owners else None

    def line_up(self, team: EntrantKey, pair: str) -> tuple[int, ...]:
        """The places of that pair's players in the team's list, from 1."""
        if team in (listed := self._line_ups.get(_plain(pair), {})):
            return listed[team]
        places = self._places.get(team)
        written = _written_places(pair)
        return tuple(places[at] for at in written if at in places) if places else written

    def _list(self, team: EntrantKey, node: Node) -> None:
        """A team may be listed again in each session, where it may field other players."""
        if len(list(node.descendants("PLAYER"))) > MOST_PLAYERS_LISTED:
            raise Refusal(f"This TEAM is over the limit of {MOST_PLAYERS_LISTED} PLAYER elements.")
        name = node.attributes.get("TEAM_NAME") or node["TEAM_NAME"]
        known = self.listed.get(team, Entrant(team, name=name))
        if name and known.name and _plain(name) != _plain(known.name):
            raise Refusal(f"Team {team.number} is listed twice, with different names.")
        players = list(known.players)
        for person in map(read_person, node.all("PLAYER")):
            if person.label and person not in known.players:
                players.append(person)
        pairs = [
            (pair["PAIR_NUMBER"], list(map(read_person, pair.all("PLAYER"))))
            for pair in node.all("PAIR")
        ]
        written = _by_written_place(pairs)
        places = self._places.setdefault(team, {})
        for at, person in sorted(written.items()):
            places[at] = _place_in(players, person, taken=[p for a, p in places.items() if a != at])
        for number, people in pairs:
            own: list[int] = []
            for person in filter(lambda person: person.label, people):
                same = [places[at] for at in _written_places(number) if written.get(at) == person]
                free = [place for place in same if place not in own]
                own.append(free[0] if free else _place_in(players, person, taken=own))
            if number and own:
                self._line_ups[_plain(number)][team] = tuple(own)
        if not places:
            places |= {at: at for at in range(1, len(players) + 1)}
        self.listed[team] = replace(known, players=tuple(players), name=known.name or name)
        self.nodes.setdefault(team, node)
        self._named.setdefault(_plain(name), team)


def _plain(text: str) -> str:
    number = number_up_to(MAX_NUMBER, text)
    return text.upper().replace(" ", "") if number is None else str(number)


def _id_of(team: Node) -> str:
    for name in ("TEAM_ID", "TEAM_NUMBER", "TEAM_NAME"):
        if text := team.attributes.get(name) or team[name]:
            return _plain(text)
    raise Refusal("This TEAM has no TEAM_ID.")


def _numbered(ids: Sequence[str], warnings: list[str]) -> dict[str, int]:
    numbers = [int(found[1]) if (found := _NUMBER.fullmatch(text)) else 0 for text in ids]
    if all(numbers) and len(set(numbers)) == len(ids):
        return dict(zip(ids, numbers, strict=True))
    warnings.append("Not every team has a number of its own, so they are numbered as listed.")
    return {text: number for number, text in enumerate(ids, 1)}


def _written_places(pair: str) -> tuple[int, ...]:
    found = _LINE_UP.fullmatch(_plain(pair))
    return (int(found[2]), int(found[3])) if found else ()


def _by_written_place(pairs: Sequence[tuple[str, list[Person]]]) -> dict[int, Person]:
    """Pair 1-3-4 holds the third and fourth players. One player may be in several pairs."""
    found: dict[int, Person] = {}
    for number, people in pairs:
        open_places = list(_written_places(number))
        for at in open_places[:]:
            if found.get(at) in people:
                people = [person for person in people if person != found[at]]
                open_places.remove(at)
        for at, person in zip(open_places, people, strict=False):
            if person.label:
                found.setdefault(at, person)
    return found


def _place_in(players: list[Person], person: Person, taken: Sequence[int]) -> int:
    """Adds the person if need be. Two guests may have the same name."""
    for place, player in enumerate(players, 1):
        if player == person and place not in taken:
            return place
    players.append(person)
    return len(players)
