"""A doubtful match, put as a question to the scorer."""

import hashlib
from dataclasses import dataclass

from scoring.bridge.facts import Person
from scoring.models import FormerName, Player
from scoring.queries.likeness import Numbers, name_key
from scoring.queries.register import Member

NEW = "new"
MOST_CHOICES = 8


@dataclass(frozen=True)
class Question:
    key: str
    words: str
    choices: list[tuple[str, str]]
    otherwise: str  # what is done if it is not answered
    note: str  # the doubt and what was done, for somebody who cannot be asked
    answer: str = ""


def digest_of(person: Person, *more: object) -> str:
    """Stands for the person in a form or a stored answer, which so hold no name."""
    parts = [name_key(person.name), *Numbers.of(person), *map(str, more)]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:16]


def number_words(who: Person | Player | FormerName) -> list[str]:
    if Numbers.of(who).is_unsorted:
        return [f"no. {who.national_number}"]
    both = (("national", who.national_number), ("club", who.club_number))
    return [f"{kind} no. {number}" for kind, number in both if number]


def with_numbers(who: Player | FormerName) -> str:
    numbers = number_words(who)
    return f"{who.name} ({', '.join(numbers)})" if numbers else who.name


def as_in_the_file(person: Person, partner: str) -> str:
    details = [*number_words(person), *([f"with {partner}"] if partner else [])]
    return f"{person.name} ({', '.join(details)})" if details else person.name


def as_a_choice(member: Member) -> str:
    """With whatever tells namesakes apart."""
    player, date = member.player, member.last_played
    details = number_words(player)
    if player.hidden:
        details.append("hidden")
    if date:
        details.append(f"last played {date.day} {date:%b %Y}")
    elif not member.ref.isdigit():
        details.append("new in these files")
    if partners := [partner.player.name for partner in reversed(member.partners)]:
        details.append(f"plays with {' or '.join(partners[:2])}")
    return f"{player} ({', '.join(details or [f'#{member.ref}, has not played'])})"
