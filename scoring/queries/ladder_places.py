"""Who is placed where on a ladder, kept apart from its table, which is slow to unpack."""

import datetime
from collections import defaultdict
from typing import NamedTuple

from django.core.cache import cache

from scoring.models import Ladder, Player
from scoring.queries.ladder_sessions import finished_ladders
from scoring.queries.ladders import ladder_state, ladder_summary
from scoring.queries.past_results import ShownPlayer

MOST_LADDERS = 30  # on a player's record


class Placing(NamedTuple):
    place: int
    words: str  # “4=”
    players: list[ShownPlayer]
    figure: str
    token: str


class PlayersPlace(NamedTuple):
    """In a competition of any kind."""

    name: str
    url: str
    years: str
    place: int = 1
    words: str = "1"
    figure: str = ""
    partner: str = ""
    is_final: bool = True


def winners_of(ladder: Ladder) -> list[Placing]:
    return _placings(ladder, "winners")


def ladder_places(player: Player, first: datetime.date, last: datetime.date) -> list[PlayersPlace]:
    """On the ladders that ran between those dates."""
    club = player.club
    ladders = club.ladders.filter(first_date__lte=last, last_date__gte=first)[:MOST_LADDERS]
    finished = finished_ladders(club, ladders)
    return [
        PlayersPlace(
            ladder.name,
            f"{ladder.get_absolute_url()}scores/{placing.token}/",
            ladder.years,
            placing.place,
            placing.words,
            placing.figure + " pts" * ladder.counts_places,
            "".join(each.name for each in placing.players if each.id != player.pk),
            ladder in finished,
        )
        for ladder in ladders
        for placing in _placings(ladder, player.pk)
    ]


def _placings(ladder: Ladder, whose: int | str) -> list[Placing]:
    """The winners are kept by themselves, as the board asks for those of every year."""
    kind = "winners" if whose == "winners" else "places"
    kept: dict[int | str | None, list[Placing]] | None
    kept = cache.get(f"{kind}:ladder:{ladder_state(ladder.club.slug, ladder.pk)}")
    if kept is None:
        table, kept = ladder_summary(ladder)[0], defaultdict(list)
        for row in table.placed:
            rung = row.rung
            placing = Placing(rung.place or 0, rung.place_words, row.players, row.figure, row.token)
            if kind == "places":
                for player in row.players:
                    kept[player.id].append(placing)
            elif rung.place == 1:
                kept[kind].append(placing)
        cache.set(f"{kind}:{table.state}", kept)
    return kept[whose]
