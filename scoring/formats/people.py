"""The people of a session as any reader found them, with their names and numbers understood."""

import re
from collections.abc import Callable
from dataclasses import replace

from scoring.bridge.facts import NOBODY, Person, SessionFacts
from scoring.formats.member_numbers import are_club_numbers, number_key
from scoring.formats.names import read_name, read_names

UNNAMED = "Unnamed player"


def with_people_read(facts: SessionFacts, warnings: list[str], *, exact: bool) -> SessionFacts:
    """`exact` is for our own files, whose names are already as the club has them."""

    def read(players: tuple[Person, ...]) -> tuple[Person, ...]:
        if exact:
            return tuple(each if each == NOBODY else _labelled(each) for each in players)
        return tuple(map(_labelled, _names_read(players, warnings.append)))

    return replace(
        facts,
        pairs=tuple(replace(pair, players=read(pair.players)) for pair in facts.pairs),
        entrants=tuple(replace(each, players=read(each.players)) for each in facts.entrants),
    )


def _names_read(players: tuple[Person, ...], warn: Callable[[str], object]) -> tuple[Person, ...]:
    """Where each player has a field, people still fill it in as they please."""
    is_lone_pair = len(players) == 1 and re.search(r"[&,;/\n]| and | - ", players[0].name)
    if is_lone_pair and len(read_names(players[0].name)) > 1:
        # A number beside them may be either's.
        return tuple(map(Person, read_names(players[0].name, warn)))
    return tuple(replace(player, name=read_name(player.name)) for player in players)


def _labelled(person: Person) -> Person:
    """A number stands in for a missing name, unless it is a guest's."""
    nameless = replace(person, name="")
    if person.name and person.name != nameless.label:
        return person
    has_number = number_key(person.national_number or person.club_number)
    return nameless if has_number else replace(person, name=UNNAMED)


def with_numbers_sorted(facts: SessionFacts) -> SessionFacts:
    """Players type either number on a Bridgemate. Short ones are the club's, unless the file
    has five-digit ones, which show a national series that runs on from them."""
    typed = [
        player.national_number for each in facts.entrant_by_key.values() for player in each.players
    ]
    if any(len(number_key(number)) == 5 == len(number) for number in typed):
        return facts

    def sort(player: Person) -> Person:
        if not are_club_numbers([player.national_number]):
            return player
        return replace(player, national_number="", club_number=player.national_number)

    pairs = (replace(pair, players=tuple(map(sort, pair.players))) for pair in facts.pairs)
    entrants = (replace(each, players=tuple(map(sort, each.players))) for each in facts.entrants)
    return replace(facts, pairs=tuple(pairs), entrants=tuple(entrants))
