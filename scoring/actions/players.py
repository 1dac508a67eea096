"""Finding the club's player for a name, or making one."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection

from scoring.bridge.facts import Person
from scoring.bridge.refusal import Refusal
from scoring.models import Club, Player
from scoring.models.club import NAME_LENGTH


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
        for player in club.players.order_by("pk"):
            self._note(player)

    def _note(self, player: Player) -> None:
        self.by_name[name_key(player.name)].append(player)
        if player.national_number:
            self.by_number[player.national_number] = player

    def add(self, name: str, national_number: str = "") -> Player:
        if len(name := tidy_name(name)) > NAME_LENGTH:
            raise Refusal(f"The name “{name[:30]}…” is longer than {NAME_LENGTH} letters.")
        player = self.club.players.create(name=name, national_number=national_number)
        self._note(player)
        return player

    def match(self, person: Person, seated: Collection[Player] = ()) -> Player:
        """By number, then by name. Any doubt makes a new player: merging later is the safe way."""
        number = person.national_number
        if number in self.by_number:
            return self.by_number[number]
        namesakes = [
            player
            for player in self.by_name[name_key(person.name)]
            if not (number and player.national_number)
        ]
        if len(namesakes) != 1 or namesakes[0] in seated:
            return self.add(person.name, number)
        player = namesakes[0]
        if number:
            player.national_number = number
            player.save()
            self.by_number[number] = player
        return player
