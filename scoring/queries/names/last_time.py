"""Seating the pairs who played this event last time."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.db.models import Q

from scoring.models import ClubSession, Pair, Player
from scoring.queries.names.habits import Night, earlier_nights

# Who is in each pair's two seats, by its id: a player's id, a newcomer's name, or nobody.
Sitting = Mapping[int, Sequence[int | str | None]]


def last_night(session: ClubSession) -> Night | None:
    """The latest of this event's that has any names."""
    nights = earlier_nights(session)[0]
    has_a_name = Q(first_player__erased=False) | Q(second_player__erased=False)
    pairs = Pair.objects.filter(has_a_name, session__in=[night.id for night in nights])
    named = set(pairs.values_list("session", flat=True))
    return next((night for night in nights if night.id in named), None)


def when_words(night: Night, today: datetime.date) -> str:
    if (today - night.date).days == 7:
        return "last week"
    return f"on {night.date.day} {night.date:%B}" + f" {night.date.year}" * (
        night.date.year != today.year
    )


def pairs_to_add(night: Night, session: ClubSession) -> list[Pair]:
    """That night's named pairs, unsaved, for sections with no movement that number alike."""
    free = {(s.letter, s.numbered_apart): s for s in session.sections.filter(stored_movement="")}
    stored = Pair.objects.filter(session=night.id).order_by("pk")
    copies = []
    for pair in stored.select_related("section", "first_player", "second_player"):
        section = free.get((pair.section.letter, pair.section.numbered_apart))
        first, second = (
            player if player and not player.erased else None
            for player in (pair.first_player, pair.second_player)
        )
        if section and (first or second):
            copy = Pair(session=session, section=section, first_player=first, second_player=second)
            copy.line, copy.number, copy.direction = pair.line, pair.number, pair.direction
            copies.append(copy)
    return copies


@dataclass
class Repeat:
    seats: dict[tuple[int, int], Player] = field(default_factory=dict)  # by pair id, and 0 or 1
    moved: int = 0  # pairs with another number than last time
    no_room: list[list[Player]] = field(default_factory=list)
    partner_taken: list[Player] = field(default_factory=list)


def repeat_of(night: Night, pairs: Sequence[Pair], sitting: Sitting) -> Repeat:
    """Fills empty seats alone. A pair keeps its number if that is free, or takes the next one."""
    repeat = Repeat()
    pair_of = {who: pk for pk, two in sitting.items() for who in two if who}
    empty = {pair.key: pair.pk for pair in pairs if not any(sitting[pair.pk])}
    stored = Pair.objects.filter(session=night.id)
    earlier = stored.select_related("section", "first_player", "second_player")
    homeless = []
    for pair in sorted(earlier, key=lambda pair: pair.key.order):
        players = [p for p in (pair.first_player, pair.second_player) if p and not p.erased]
        waiting = [player for player in players if player.pk not in pair_of]
        if not waiting:
            continue
        if waiting != players:
            pk = next(pair_of[player.pk] for player in players if player.pk in pair_of)
            if None in sitting[pk]:
                repeat.seats[pk, sitting[pk].index(None)] = waiting[0]
            else:
                repeat.partner_taken += waiting
        elif pair.key in empty:
            _seat(repeat, empty.pop(pair.key), players)
        else:
            homeless.append(players)
    for pk, players in zip(empty.values(), homeless, strict=False):
        _seat(repeat, pk, players)
        repeat.moved += 1
    repeat.no_room = homeless[len(empty) :]
    return repeat


def _seat(repeat: Repeat, pair_id: int, players: list[Player]) -> None:
    repeat.seats |= {(pair_id, place): player for place, player in enumerate(players)}
