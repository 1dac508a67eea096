"""Who sits in a stored pair, at any kind of event."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q

from scoring.models import ClubSession, EntrantPlayer, Pair, Player
from scoring.models.session import numbers_in

Two = tuple[Player | None, Player | None]


class Place(NamedTuple):
    entrant: int  # its number
    place: int


def places_of(pair: Pair) -> list[Place]:
    """What its two seats stand for. Nothing if it is an entrant itself, or has no line-up."""
    numbers = pair.entrant_numbers
    places = [1] if len(numbers) > 1 else numbers_in(pair.line_up)
    return [Place(number, place) for number in numbers for place in places]


def players_by_place(session_id: int) -> dict[Place, Player]:
    stored = EntrantPlayer.objects.filter(session=session_id).select_related("entrant", "player")
    return {Place(each.entrant.number, each.place): each.player for each in stored}


def players_of(pairs: Iterable[Pair]) -> dict[int, Two]:
    """By pair id, for pairs of one session. Teams and individuals cost one query."""
    pairs = list(pairs)
    listed = players_by_place(pairs[0].session_id) if pairs and pairs[0].plays_for else {}

    def two(pair: Pair) -> Two:
        if not pair.plays_for:
            return pair.first_player, pair.second_player
        first, second, *_ = [*map(listed.get, places_of(pair)), None, None]
        return first, second

    return {pair.pk: two(pair) for pair in pairs}


def pairs_holding(session: ClubSession, player: Player) -> list[Pair]:
    """An individual sits in many. A team's reserve sits in none."""
    if held := session.entrant_players.filter(player=player).select_related("entrant").first():
        place = Place(held.entrant.number, held.place)
        return [pair for pair in session.pairs.all() if place in places_of(pair)]
    return list(session.pairs.filter(Q(first_player=player) | Q(second_player=player)))
