"""The pairs that a file lists, and which of them a traveller's number means."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from scoring.bridge.facts import MAX_NUMBER, PairFacts, PairKey, PairLine, Person, check_size
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import Side
from scoring.formats.numbering import Numbering
from scoring.formats.pair_cells import LONE_SECTION, is_nobody
from scoring.formats.usebio.document import Node

PAIR_TAGS = ("NS_PAIR_NUMBER", "EW_PAIR_NUMBER")

_SIDES = {
    **dict.fromkeys(("NS", "N", "NORTHSOUTH", "NORTH"), Side.NS),
    **dict.fromkeys(("EW", "E", "EASTWEST", "EAST"), Side.EW),
}
_NUMBER = re.compile(
    r"(?:\((\w{1,20})\)|([A-Z]{1,10})[-:]?)??(NS|EW)?([0-9]{1,9})[-:]?\(?(NS|EW|[A-Z])?\)?"
)


class Mention(NamedTuple):
    """A pair as the file writes it: `7`, `1NS`, `B3` or `(A) 1 NS`."""

    section: str
    number: int
    side: Side | None


def parse_mention(text: str, section: str) -> Mention:
    if not text:
        raise Refusal("A pair number is missing.")
    found = _NUMBER.fullmatch(re.sub(r"[ /]", "", text.upper()))
    if not found or not 0 < int(found[4]) <= MAX_NUMBER:
        raise Refusal(f"“{text}” is not a pair number from 1 to {MAX_NUMBER}, such as 7 or 3NS.")
    bracketed, prefix, side_before, number, suffix = found.groups("")
    own_section = section.upper()
    letter_after = suffix if suffix == own_section or suffix not in _SIDES else ""
    side = _SIDES.get(side_before or ("" if letter_after else suffix))
    return Mention(bracketed or prefix or letter_after or own_section, int(number), side)


def read_direction(node: Node) -> Side | None:
    return _SIDES.get(re.sub(r"\W", "", node["DIRECTION"].upper()))


def name_sections(written: Iterable[str]) -> dict[str, str]:
    """Names of letters alone, since a digit would run into the number in a pair's id."""
    names = list(dict.fromkeys(written))
    if len(names) == 1:
        return {names[0]: LONE_SECTION}
    if all(re.fullmatch("[A-Z]{1,10}", name) for name in names):
        return {name: name for name in names}
    endings = [name.rpartition(" ")[2] for name in names]
    if len(set(endings)) == len(names) and set(endings) <= set(ascii_uppercase):
        return dict(zip(names, endings, strict=True))
    if len(names) > len(ascii_uppercase):
        raise Refusal(f"There are {len(names)} sections, too many to give a letter each.")
    return dict(zip(names, ascii_uppercase, strict=False))


def sections_by_name(listed: Iterable[tuple[str, Hashable]]) -> dict[str, str]:
    """For teams and individuals, from each one's section and number as the file has them.

    Any name gives a letter. They are all one section unless two use the same number.
    """
    placed = [entry for entry in dict.fromkeys(listed) if entry[0]]
    if len({number for _, number in placed}) == len(placed):
        return defaultdict(lambda: LONE_SECTION)
    letters = name_sections(section for section, _ in placed)
    return defaultdict(lambda: min(letters.values()), letters)


def listed_once(entries: Iterable[tuple[str, Node]]) -> list[tuple[str, Node]]:
    """Each session of a Swiss may list the same pairs again."""
    first: dict[Hashable, tuple[str, Node]] = {}
    for section, node in entries:
        with node.place():
            first.setdefault(
                (section, node["PAIR_NUMBER"], _players(node) or node), (section, node)
            )
    return list(first.values())


class Roster:
    """Keys carry the file's own section names until `name_sections` replaces them."""

    def __init__(self, entries: Sequence[tuple[str, Node]], numbering: Numbering | None) -> None:
        check_size(pairs=len(entries))
        self.pairs: dict[PairKey, PairFacts] = {}
        self.nodes: dict[PairKey, Node] = {}
        self._numbering = numbering
        self._by_number: dict[int, list[PairKey]] = defaultdict(list)
        listed = []
        for section, node in entries:
            with node.place():
                if not (is_nobody(node["PAIR_NUMBER"]) and not _players(node)):
                    listed.append((parse_mention(node["PAIR_NUMBER"], section), node))
        # An event may list its pairs overall, and again section by section.
        if any(mention.section for mention, _ in listed):
            placed = {_players(node) for mention, node in listed if mention.section}
            listed = [pair for pair in listed if pair[0].section or _players(pair[1]) not in placed]
        uses = Counter((mention.section, mention.number) for mention, _ in listed)
        reused = {section for (section, _), count in uses.items() if count > 1}
        for mention, node in listed:
            with node.place():
                self._add(mention, node, numbering is Numbering.APART or mention.section in reused)
        self._sections = {key.section for key in self.pairs}
        self._apart = {key.section for key in self.pairs if key.line is not PairLine.ALL}

    def _add(self, mention: Mention, node: Node, apart: bool) -> None:
        direction = read_direction(node) or mention.side
        side = mention.side or (direction if apart else None)
        line = PairLine(side) if side and self._numbering is not Numbering.SHARED else PairLine.ALL
        key = PairKey(mention.section, line, mention.number)
        pair = PairFacts(key, _players(node), direction if line is PairLine.ALL else None)
        if self.pairs.setdefault(key, pair) != pair:
            raise Refusal(f"Pair {key.label()} is listed twice, with different players.")
        if self.nodes.setdefault(key, node) is node:
            self._by_number[key.number].append(key)

    def find(self, mention: Mention, seat: Side) -> PairKey:
        """A pair that is not listed gets a key too."""
        keys = self._by_number.get(mention.number, [])
        own = [key for key in keys if key.section == mention.section]
        # Sections may be named around the travellers or around the pairs, and not around both.
        if not own and mention.section in self._sections and self._reuses_numbers:
            keys = []
        wanted = PairLine(mention.side or seat)
        keys = own or keys
        fitting = [key for key in keys if key.line in (wanted, PairLine.ALL)]
        if not fitting and not mention.side and len(keys) == 1 and not self._reuses_numbers:
            fitting = keys
        if len(fitting) > 1:
            raise Refusal(f"More than one listed pair has the number {mention.number}.")
        if fitting:
            return fitting[0]
        section = next(iter(self._sections)) if len(self._sections) == 1 else mention.section
        apart = mention.side or section in self._apart
        return PairKey(section, wanted if apart else PairLine.ALL, mention.number)

    @property
    def _reuses_numbers(self) -> bool:
        return len(self._by_number) < len(self.pairs)


def _players(pair: Node) -> tuple[Person, ...]:
    return tuple(person for person in map(read_person, pair.all("PLAYER")) if person.label)


def read_person(player: Node) -> Person:
    return Person(
        player["PLAYER_NAME"],
        _member_number(player["NATIONAL_ID_NUMBER"]),
        club_number=_member_number(player["CLUB_ID_NUMBER"]),
    )


def _member_number(text: str) -> str:
    """Visitors are given 0, or a word."""
    return text if re.search("[1-9]", text) else ""
