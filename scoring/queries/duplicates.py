"""Players who are likely to be one person.

Each name is filed under a few keys, and compared only with those filed beside it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from scoring.models import Club, Pair, Player
from scoring.queries.my_result import plain_letters
from scoring.queries.roster import listed_players, number_key

_SHORTEST_WITH_A_SLIP = 7  # letters: among shorter names, one letter makes another name
_MOST_NEIGHBOURS = 60  # so that hundreds of placeholders with one name stay quick

SAME_NUMBER = "The same membership number"
SAME_NAME = "The same name, ignoring accents, punctuation and order"
SHORTENED = "One name is a short form of the other"
SLIP = "The names differ by a letter"


class Duplicate(NamedTuple):
    first: Player
    second: Player
    why: str


def likely_duplicates(club: Club) -> list[Duplicate]:
    """Likeliest first. Never two who sat in one session, or who have different numbers."""
    players = listed_players(club).in_bulk()
    numbers = {pk: number_key(p.national_number) for pk, p in players.items()}
    words = {pk: plain_letters(re.sub("[.,]", " ", p.name)).split() for pk, p in players.items()}
    filed: dict[tuple[str, str], list[int]] = defaultdict(list)
    for pk in sorted(players):
        for key in {*_keys(words[pk]), (SAME_NUMBER, numbers[pk])}:
            filed[key].append(pk)

    sessions, found = _sessions_by_player(club), {}
    order = [SAME_NUMBER, SAME_NAME, SHORTENED, SLIP]
    shared = [(why, ids) for (why, key), ids in filed.items() if key and len(ids) > 1]
    for why, ids in sorted(shared, key=lambda each: order.index(each[0])):
        for place, one in enumerate(ids, 1):
            for other in ids[place : place + _MOST_NEIGHBOURS]:
                if (
                    (one, other) not in found
                    and len({numbers[one], numbers[other]} - {""}) < 2
                    and _holds(why, words[one], words[other])
                    and sessions[one].isdisjoint(sessions[other])
                ):
                    found[one, other] = Duplicate(players[one], players[other], why)
    return sorted(
        found.values(), key=lambda d: (order.index(d.why), words[d.first.pk], d.second.pk)
    )


def _sessions_by_player(club: Club) -> dict[int, set[int]]:
    sessions = defaultdict(set)
    pairs = Pair.objects.filter(session__club=club)
    for session, *ids in pairs.values_list("session", "first_player", "second_player"):
        for id_ in ids:
            sessions[id_].add(session)
    return sessions


def _keys(words: list[str]) -> Iterator[tuple[str, str]]:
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


def _holds(why: str, one: list[str], other: list[str]) -> bool:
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
