"""Finding the club's player for a name, or making one."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from scoring.bridge.facts import Person
from scoring.bridge.refusal import Refusal
from scoring.models import Club, FormerName, Player
from scoring.models.club import NAME_LENGTH, NUMBER_LENGTH
from scoring.queries.roster import number_key

UNNAMED = "Unnamed player"
ERASED = "Erased player"


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def name_key(name: str) -> str:
    """Letter case, spacing and the shape of an apostrophe do not make a different person."""
    return tidy_name(name).casefold().replace("’", "'")


class Roll:
    """A club's players, read once for a whole form or file."""

    def __init__(self, club: Club) -> None:
        self.club = club
        self.by_name: dict[str, list[Player]] = defaultdict(list)
        self.by_number: dict[str, Player] = {}
        self.added: list[Player] = []
        self.notes: list[str] = []  # matches that somebody should look at
        self._matched: set[Player] = set()
        self.players = club.players.filter(erased=False).order_by("pk").in_bulk()
        for player in self.players.values():
            self._note(player)
        self._merged: set[tuple[str, str]] = set()
        self._note_former_names()

    def _note_former_names(self) -> None:
        """A merged duplicate leads to the kept player, unless somebody has that name now."""
        current = set(self.by_name)
        for former in FormerName.objects.filter(player__club=self.club).order_by("pk"):
            name, number = name_key(former.name), number_key(former.national_number)
            if player := self.players.get(former.player_id):
                self._merged.add((name, number))
                if name not in current and player not in self.by_name[name]:
                    self.by_name[name].append(player)
                if number:
                    self.by_number.setdefault(number, player)

    def was_merged(self, person: Person) -> bool:
        return (name_key(person.name), number_key(person.national_number)) in self._merged

    def _note(self, player: Player) -> None:
        self.by_name[name_key(player.name)].append(player)
        if key := number_key(player.national_number):
            self.by_number.setdefault(key, player)

    def add(self, name: str, national_number: str = "") -> Player:
        for text, most in ((tidy_name(name), NAME_LENGTH), (national_number, NUMBER_LENGTH)):
            if len(text) > most:
                raise Refusal(f"“{text[:30]}…” is longer than {most} letters.")
        player = self.club.players.create(
            name=tidy_name(name) or UNNAMED, national_number=national_number
        )
        self._note(player)
        self.added.append(player)
        return player

    def namesakes(self, person: Person) -> list[Player]:
        """Players of that name, but for those whose number shows them to be someone else."""
        has_number = bool(number_key(person.national_number))
        same_name = self.by_name[name_key(person.name)]
        return [player for player in same_name if not (has_number and player.national_number)]

    def match(self, person: Person) -> Player:
        """By number, then by name, and each player once. Any doubt makes a new player."""
        holder = self.by_number.get(number_key(person.national_number))
        if holder and holder not in self._matched and self._could_be(person, holder):
            player = holder
            if person.name and player not in self.by_name[name_key(person.name)]:
                self.notes.append(
                    f"{person.name} has the number of {player}, and is taken as them."
                )
        else:
            if holder:
                self.notes.append(f"{person.name} has the same number as {holder}; it is left off.")
            usable = not holder and number_key(person.national_number)
            player = self._match_name(person if usable else Person(person.name))
        self._matched.add(player)
        return player

    def _could_be(self, person: Person, holder: Player) -> bool:
        """A marriage or a nickname leaves part of a name. With none left, the number is a slip."""
        theirs, ours = (set(re.findall(r"\w+", name_key(n))) for n in (person.name, holder.name))
        is_unnamed = not theirs or holder.name == UNNAMED
        return is_unnamed or bool(theirs & ours) or holder in self.by_name[name_key(person.name)]

    def _match_name(self, person: Person) -> Player:
        namesakes = self.namesakes(person)
        if len(namesakes) != 1 or namesakes[0] in self._matched:
            if self.by_name[name_key(person.name)]:
                self.notes.append(f"There is another {person.name}, so this one is a new player.")
            return self.add(person.name, person.national_number)
        (player,) = namesakes
        if person.national_number:
            player.national_number = person.national_number[:NUMBER_LENGTH]
            player.save()
            self.by_number[number_key(player.national_number)] = player
        return player


def import_members(roll: Roll, people: Iterable[Person]) -> None:
    """The same list twice adds nobody."""
    for person in dict.fromkeys(people):
        if roll.was_merged(person):
            continue  # a list with both spellings must not bring the duplicate back
        if not number_key(person.national_number) and len(roll.namesakes(person)) > 1:
            roll.notes.append(f"{person.name} is left out: several players have that name.")
        else:
            roll.match(person)
