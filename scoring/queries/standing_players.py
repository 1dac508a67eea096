"""Whose a stored standing is: its pair's two players, or its team's, or one individual."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import Q

from scoring.models import EntrantPlayer, Player, Standing

WITH_PLAYERS = ("pair__first_player", "pair__second_player", "pair__section", "entrant__section")


def played_by(players: Collection[int]) -> Q:
    """Picks the standings of any of them."""
    entrants = EntrantPlayer.objects.filter(player__in=players).values("entrant")
    in_a_pair = Q(pair__first_player__in=players) | Q(pair__second_player__in=players)
    return in_a_pair | Q(entrant__in=entrants)


def player_ids_by_entrant(entrants: Iterable[int | None]) -> dict[int | None, list[int]]:
    """Asks nothing of the database where all the standings are pairs'."""
    found: dict[int | None, list[int]] = defaultdict(list)
    places = EntrantPlayer.objects.filter(entrant__in=set(entrants) - {None})
    for entrant, player in places.values_list("entrant", "player"):
        found[entrant].append(player)
    return found


def players_of(standing: Standing) -> list[Player]:
    """Callers with many select `WITH_PLAYERS`, and prefetch `entrant__places__player`."""
    if entrant := standing.entrant:
        return [place.player for place in entrant.places.all()]
    pair = standing.pair
    return [*filter(None, (pair.first_player, pair.second_player))] if pair else []
