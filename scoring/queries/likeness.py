"""How alike two players' names and numbers are.

Each name is filed under a few keys, and compared only with those filed beside it.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple, Self

from scoring.bridge.facts import Person
from scoring.formats.member_numbers import are_club_numbers, number_key
from scoring.formats.names import as_compared, is_placeholder
from scoring.models import FormerName, Player
from scoring.queries.my_result import plain_letters

_SHORTEST_WITH_A_SLIP = 7  # letters: among shorter names, one letter makes another name
MOST_NEIGHBOURS = 60  # so that hundreds of players with one name stay quick

SAME_NAME = "The same name, ignoring accents, punctuation and order"
SHORTENED = "One name is a short form of the other"
SLIP = "The names differ by a letter"


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def name_key(name: str) -> str:
    """Letter case, spacing, an apostrophe's shape and `Birch, Ada` make no different person."""
    return as_compared(name)


class Numbers(NamedTuple):
    """Somebody's numbers as they are compared. Each is empty if it identifies nobody."""

    national: str
    club: str

    @classmethod
    def of(cls, who: Person | Player | FormerName) -> Self:
        return cls(number_key(who.national_number), number_key(who.club_number))

    @property
    def known(self) -> set[str]:
        return set(self) - {""}

    @property
    def is_unsorted(self) -> bool:
        """One number, stored before the two kinds were told apart."""
        return bool(self.national) and self.national == self.club

    def national_gives_way_to(self, other: "Numbers") -> bool:
        """What is held as the national number turns out to be the club's."""
        is_unlike = self.is_unsorted and not are_club_numbers([other.national])
        return other.national not in ("", self.national) and (
            is_unlike or self.national == other.club
        )

    def contradict(self, other: "Numbers") -> bool:
        """Whether they show two people. A club may renumber its members; a nation does not."""
        if self.national and other.national:
            if self.national == other.national:
                return False
            if not (self.national_gives_way_to(other) or other.national_gives_way_to(self)):
                return True
        return bool(self.club and other.club) and self.club != other.club


def as_written(who: Person | Player) -> dict[str, Any]:
    """The columns that a player and a former name share."""
    return {column: getattr(who, column) for column in ("name", "national_number", "club_number")}


def name_words(name: str) -> list[str]:
    return [] if is_placeholder(name) else plain_letters(re.sub("[.,]", " ", name)).split()


def is_short_for(short: str, full: str) -> bool:
    """The surname alone, or with initials."""
    few, words = name_words(short), name_words(full)
    if not few or few[-1:] != words[-1:] or len(few) > len(words):
        return False
    return all(initial == word[0] for initial, word in zip(few[:-1], words, strict=False))


def is_within(name: str, longer: str) -> bool:
    """A whole name, to which a title or a second surname may have been added."""
    words, others = (set(name_words(each.replace("-", " "))) for each in (name, longer))
    return len(words) > 1 and words <= others


def filing_keys(words: list[str]) -> Iterator[tuple[str, str]]:
    letters = "".join(words)
    yield SAME_NAME, letters
    yield SAME_NAME, "".join(sorted(words))
    for first, last in _both_ways(words):
        yield SHORTENED, f"{first[0]} {last}"
    if len(letters) >= _SHORTEST_WITH_A_SLIP:
        yield SLIP, letters
        for at, letter in enumerate(letters):
            if letter.isalpha():
                yield SLIP, letters[:at] + letters[at + 1 :]


def _both_ways(words: list[str]) -> list[tuple[str, str]]:
    """A first name and a surname, whichever was written first."""
    ways = [(words[0], words[-1]), (words[-1], words[0])] if len(words) > 1 else []
    return [(first, last) for first, last in ways if len(last) > 1 and first.isalpha()]


def are_alike(why: str, one: list[str], other: list[str]) -> bool:
    """Of two names that share a filing key."""
    if why == SHORTENED:
        return any(
            last == other_last and (first.startswith(other_first) or other_first.startswith(first))
            for first, last in _both_ways(one)
            for other_first, other_last in _both_ways(other)
        )
    if why == SLIP:
        # A Birch and T Birch are a letter apart, and are two people.
        return any(len(word) > 1 for word in {*one} ^ {*other})
    return True
