"""Who is meant by what was sent in one box of the names form. Nobody is ever guessed at."""

import re
from collections.abc import Mapping
from typing import NamedTuple, Self

from scoring.actions.pairs import Named
from scoring.actions.players import ERASED, Roll
from scoring.bridge.facts import Person
from scoring.bridge.refusal import Refusal
from scoring.formats.member_numbers import are_club_numbers, number_key
from scoring.formats.names import is_placeholder, is_withheld, read_name, read_names
from scoring.models import Player
from scoring.models.club import NAME_LENGTH, NUMBER_LENGTH
from scoring.queries.likeness import Numbers, name_key, tidy_name
from scoring.queries.names.search import PlayerSearch, could_be_called, name_and_number


class Offer(NamedTuple):
    """The tick that makes a new player. Its value holds the text that it was offered for,
    so that a tick left over from another name makes nobody."""

    typed: str
    is_namesake: bool  # the scorer knows that the club has somebody of that name
    number: str = ""
    is_ticked: bool = False

    @property
    def value(self) -> str:
        return f"{'another' if self.is_namesake else 'new'}:{self.typed}"

    @classmethod
    def ticked(cls, typed: str, value: str | None, number: str | None) -> Self | None:
        kind, _, offered_for = (value or "").partition(":")
        if not typed or tidy_name(offered_for) != tidy_name(typed):
            return None
        return cls(typed, kind == "another", (number or "").strip(), is_ticked=True)


class Unlisted(Refusal):
    def __init__(self, words: str, offer: Offer) -> None:
        super().__init__(words)
        self.offer = offer


class NameReader:
    def __init__(
        self, roll: Roll, search: PlayerSearch, labels: Mapping[str, Player], asks_first: bool
    ) -> None:
        self._roll, self._search, self._asks_first = roll, search, asks_first
        self._by_key = {name_key(label): player for label, player in labels.items()}
        self.notes: list[str] = []

    def read(self, text: str, offer: Offer | None = None) -> Named:
        if not (typed := tidy_name(text)):
            return None
        if not offer and (player := self._listed(typed)):
            return player
        name, number = name_and_number(typed)
        if not any(map(str.isalpha, name)):
            return self._numbered(typed)
        if not self._asks_first and are_club_numbers([number]):
            name, number = typed, ""  # a script's “North Player 1”
        _check_is_one_person(name)
        person = _person(name, (offer and offer.number) or number)
        if player := self._holder(person):
            return player
        if not (offer and offer.is_namesake) and (player := self._namesake(typed, person)):
            return player
        if not offer:
            self._check_may_add(typed, person)
        is_plain = not (Numbers.of(person).known or self._roll.named(name))
        return person.name if is_plain else person

    def _listed(self, typed: str) -> Player | None:
        found = self._roll.named(typed)
        if not found and re.fullmatch(r"\S*\d\S*", typed):  # a number such as A12
            found = self._search.holders(typed)
        return self._by_key.get(name_key(typed)) or (found[0] if len(found) == 1 else None)

    def _numbered(self, typed: str) -> Player:
        if len(holders := self._search.holders(typed)) == 1:
            return holders[0]
        names = " and ".join(sorted(player.name for player in holders))
        who = f"{names} have" if holders else "No player has"
        raise Refusal(f"{who} the number {typed}. Type a name.")

    def _holder(self, person: Person) -> Player | None:
        number = person.national_number or person.club_number
        holders = self._search.holders(number)
        player = next((each for each in holders if could_be_called(each, person.name)), None)
        if holders and not player:
            raise Refusal(f"{holders[0]} has the number {number}. Check it, or leave it off.")
        if player and is_placeholder(player.name):
            self.notes.append(f"{player} has no name yet. Make it {person.name} under Players.")
        return player

    def _namesake(self, typed: str, person: Person) -> Player | None:
        """The one player of that name, if no number shows them to be somebody else."""
        name = re.sub(r" #\d+$", "", person.name)
        if not self._roll.named(name):
            return None
        possible = self._roll.namesakes(person)
        if len(possible) == 1:
            if number := person.national_number or person.club_number:
                self.notes.append(
                    f"{possible[0]} was in the club already, so the number {number} was not "
                    "kept. Add it under Players."
                )
            return possible[0]
        if not possible and name == person.name:
            if not self._asks_first:
                return None
            raise Unlisted(f"The club’s {name} has another number.", Offer(typed, True))
        labels = " or ".join(self._search.labels[each.pk] for each in self._roll.named(name))
        raise Refusal(f"Pick {name} from the list, as there is more than one: {labels}.")

    def _check_may_add(self, typed: str, person: Person) -> None:
        if self._asks_first:
            meant = [self._search.labels[m.player.pk] for m in self._search.matches(typed)[:3]]
            words = f"Is this {' or '.join(meant)}? Give the whole name." if meant else ""
            raise Unlisted(words or "Nobody in the club has this name.", Offer(typed, False))
        key, labels = name_key(person.name), self._search.labels.values()
        if meant := [label for label in labels if key in name_key(label).split()]:
            raise Refusal(f"Is this {' or '.join(meant[:3])}? Give the whole name.")


def _check_is_one_person(name: str) -> None:
    if name_key(name) == name_key(ERASED):
        raise Refusal("An erased player cannot be seated again.")
    if is_withheld(name):
        raise Refusal("Give the real name. A hidden one is not shown in public.")
    # In a box for one person, a hyphen joins a surname.
    if "&" in name or len(read_names(name.replace("-", " "))) > 1:
        raise Refusal("Give one player in each box.")
    if len(name) > NAME_LENGTH:
        raise Refusal(f"A name can have {NAME_LENGTH} letters at most.")


def _person(name: str, number: str) -> Person:
    if len(number) > NUMBER_LENGTH:
        raise Refusal(f"A number can have {NUMBER_LENGTH} characters at most.")
    if are_club_numbers([number]):
        return Person(read_name(name), club_number=number)
    return Person(read_name(name), number if number_key(number) else "")
