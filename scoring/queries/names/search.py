"""Finding a player by a few letters or a number, with the likeliest for this session first.

It finds hidden players too, under their real names, so a public page must leave those out.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from scoring.formats.member_numbers import number_key
from scoring.formats.names import is_placeholder
from scoring.models import ClubSession, Player
from scoring.queries.likeness import Numbers, name_key, tidy_name
from scoring.queries.my_result import plain_letters
from scoring.queries.names.habits import Habits
from scoring.queries.register import Member, Register, Source
from scoring.queries.who_is_who import number_words

MOST_MATCHES = 6
MOST_REGULARS = 80

# How well letters fit a name. Each multiplies how often the player comes.
_WHOLE_NAME, _WHOLE_WORDS, _INITIALS, _STARTS, _RUN_TOGETHER = 1e9, 4.0, 2.0, 1.0, 0.5
_NEVER_CAME = 0.001
_PARTNERSHIP = 10  # a night with this partner says more than a night in the room

_NUMBER = r"\(?(?:no\.? ?)?(?P<number>[A-Z]?\d+)\)?"
_NAME_AND_NUMBER = [
    re.compile(rf"(?i)(?P<name>\D+?)[ ,]+{_NUMBER}"),
    re.compile(rf"(?i){_NUMBER}[ ,]+(?P<name>\D+)"),
]


def name_and_number(typed: str) -> tuple[str, str]:
    """“Jo Lee 412345” is both, and “42” is a number. “Guest 2” and “Player 1” are names."""
    typed = tidy_name(typed)
    if re.fullmatch(r"[\d\W]*\d[\d\W]*", typed):
        return "", typed
    for pattern in _NAME_AND_NUMBER:
        if not (found := pattern.fullmatch(typed)) or is_placeholder(found["name"]):
            continue
        if " " in found["name"] or len(found["number"]) > 4:
            return found["name"], found["number"]
    return typed, ""


def labels_of(players: Iterable[Player]) -> dict[int, str]:
    """What a box holds for each player: the name, with a number where it is somebody else's too."""
    keyed = sorted(((name_key(player.name), player) for player in players), key=lambda p: p[0])
    names = Counter(key for key, _ in keyed)
    numbers = Counter((key, _number(player)) for key, player in keyed)

    def label(key: str, player: Player) -> str:
        if names[key] == 1:
            return player.name
        if (number := _number(player)) and numbers[key, number] == 1:
            return f"{player.name} (no. {number})"
        return f"{player.name} #{player.pk}"

    return {player.pk: label(key, player) for key, player in keyed}


def _number(player: Player) -> str:
    return player.club_number or player.national_number


class Match(NamedTuple):
    player: Player
    is_safe: bool  # to take unasked, if it comes first: it is no guess at a spelling, nor seated


class PlayerSearch:
    def __init__(self, session: ClubSession, register: Register | None = None) -> None:
        self._session, self._register = session, register or Register(session.club)
        self._members = self._register.stored
        self.labels = labels_of(member.player for member in self._members.values())

    @cached_property
    def _habits(self) -> Habits:
        return Habits(self._session)

    def matches(
        self, typed: str, partner: int | None = None, seated: Collection[int] = ()
    ) -> list[Match]:
        """The best comes first. With nothing typed, that is the usual partner of `partner`."""
        name, number = name_and_number(typed)
        if not (name or number):
            return self._unprompted(partner, seated)
        found = self._by_label(typed) or self._by_number(name, number or name)
        found = found or self._by_letters(name, number, partner, seated)
        return [
            Match(player, is_safe and player.pk not in seated)
            for player, is_safe in found[:MOST_MATCHES]
        ]

    def regulars(self) -> list[Player]:
        """In name order. A new event has the club's, and a small new club has everybody."""
        everybody = self._members if len(self._members) <= MOST_REGULARS else ()
        ids = self._habits.regulars or self._habits.attendance or everybody
        likeliest = set(self._by_likelihood(ids)[:MOST_REGULARS])
        return [self._members[pk].player for pk in self.labels if pk in likeliest]

    def holders(self, number: str) -> list[Player]:
        key = number_key(number)
        members = (m for kind in Numbers._fields for m in self._register.holding(kind, key))
        return [member.player for member in dict.fromkeys(members)]

    def details(self, player: Player) -> str:
        """What tells them from somebody with a similar name."""
        numbers = number_words(player)[-1:]
        partners = [pk for pk in self._habits.partners_of(player.pk) if pk in self._members]
        words = [*numbers, *(f"plays with {self._members[pk].player}" for pk in partners[:1])]
        if self.has_namesake(player):
            date = self._habits.last_played.get(player.pk)
            words.append(f"last here {date.day} {date:%b}" if date else "not here lately")
        return " · ".join(words + ["hidden in public"] * player.hidden)

    def has_namesake(self, player: Player) -> bool:
        return self.labels[player.pk] != player.name

    def is_a_name(self, name: str) -> bool:
        return bool(self._register.named(name))

    def _unprompted(self, partner: int | None, seated: Collection[int]) -> list[Match]:
        partners = self._habits.partners_of(partner)
        ids = dict.fromkeys(partners + self._by_likelihood(self._habits.attendance))
        free = [pk for pk in ids if pk in self._members and pk not in seated]
        return [Match(self._members[pk].player, pk in partners) for pk in free[:MOST_MATCHES]]

    def _by_label(self, typed: str) -> list[Match]:
        players = (self._members[pk].player for pk, label in self.labels.items() if label == typed)
        return [Match(player, True) for player in players if self.has_namesake(player)]

    def _by_number(self, name: str, number: str) -> list[Match]:
        """Only a whole number will do: 12 is not the start of 123."""
        holders = self.holders(number)
        is_alone = name in ("", number)
        return [
            Match(player, len(holders) == 1 and (is_alone or could_be_called(player, name)))
            for player in holders
        ]

    def _by_letters(
        self, name: str, number: str, partner: int | None, seated: Collection[int]
    ) -> list[Match]:
        typed = _words(name)
        fits = {pk: fit for pk, member in self._members.items() if (fit := _best(typed, member))}

        def order(pk: int) -> tuple[bool, bool, float, str]:
            # A whole name that is seated already must not give way to a longer one.
            chance = fits[pk] * self._chance(pk, partner)
            return fits[pk] != _WHOLE_NAME, pk in seated, -chance, self.labels[pk]

        # With a number that nobody has, this is more likely a visitor.
        found = [Match(self._members[pk].player, not number) for pk in sorted(fits, key=order)]
        return found or [Match(member.player, False) for member in self._register.spelt_like(name)]

    def _chance(self, pk: int, partner: int | None = None) -> float:
        together = self._habits.partners.get(partner or 0, {}).get(pk, 0)
        return _NEVER_CAME + self._habits.attendance.get(pk, 0) + _PARTNERSHIP * together

    def _by_likelihood(self, ids: Iterable[int]) -> list[int]:
        known = (pk for pk in ids if pk in self._members)
        return sorted(known, key=lambda pk: (-self._chance(pk), self.labels[pk]))


def could_be_called(player: Player, typed: str) -> bool:
    return is_placeholder(player.name) or bool(_fit(_words(typed), _words(player.name)))


def _words(name: str) -> list[str]:
    return plain_letters(re.sub("[.,]", " ", name)).split()


def _best(typed: Sequence[str], member: Member) -> float:
    """A former name finds them too, but gives way to whoever has it now."""
    former = (each.name for each in member.spellings if each.source != Source.ASSUMED)
    fits = (_fit(typed, _words(name)) / 2 for name in former)
    return max([_fit(typed, _words(member.player.name)), *fits])


def _fit(typed: Sequence[str], words: Sequence[str]) -> float:
    """Nought if it does not fit at all."""
    if not (typed and words):
        return 0
    if sorted(typed) == sorted(words):
        return _WHOLE_NAME
    letters = "".join(typed)
    if len(words) > 1 and letters in (words[0][0] + words[-1][0], "".join(w[0] for w in words)):
        return _INITIALS
    if _each_starts_a_word(typed, words):
        return _WHOLE_WORDS if len(letters) > 2 and {*typed} <= {*words} else _STARTS
    return _RUN_TOGETHER if len(typed) == 1 and _runs_through(letters, words) else 0


def _each_starts_a_word(typed: Sequence[str], words: Sequence[str]) -> bool:
    left = list(words)
    for start in sorted(typed, key=len, reverse=True):
        if (word := next((each for each in left if each.startswith(start)), None)) is None:
            return False
        left.remove(word)
    return True


def _runs_through(letters: str, words: Sequence[str]) -> bool:
    """“jsm” and “johns” are John Smith, and “vanderb” is Els van der Berg."""
    reached = {0}
    for word in words:
        reached |= {
            at + length
            for at in reached
            for length in range(1, len(word) + 1)
            if letters.startswith(word[:length], at)
        }
    return len(letters) in reached
