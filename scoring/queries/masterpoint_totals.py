"""Each player's masterpoints over a period."""

import datetime
from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Max, QuerySet

from scoring.bridge.masterpoints import show_masterpoints
from scoring.bridge.rules import Scheme
from scoring.models import Club, Standing
from scoring.models.club import Player
from scoring.queries.past_results import IN_PUBLISHED_SESSION
from scoring.queries.standing_players import player_ids_by_entrant


@dataclass(frozen=True)
class PlayerTotal:
    player: Player
    awards: int
    total: str
    points: int = 0  # the total, in the scale's smallest unit


def _awards(club: Club) -> QuerySet[Standing]:
    return Standing.objects.filter(IN_PUBLISHED_SESSION, session__club=club, masterpoints__gt=0)


def latest_award_date(club: Club) -> datetime.date | None:
    latest: datetime.date | None = _awards(club).aggregate(last=Max("session__date"))["last"]
    return latest


def masterpoint_totals(
    club: Club, first_day: datetime.date | None, last_day: datetime.date | None
) -> dict[Scheme, list[PlayerTotal]]:
    """Most first. The schemes count in different units, so they are never added together."""
    period = first_day or datetime.date.min, last_day or datetime.date.max
    found = _awards(club).filter(session__date__range=period)
    players = {player.pk: player for player in club.players.filter(erased=False)}
    won: dict[Scheme, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    partners = "pair__first_player", "pair__second_player"
    awards = list(found.values_list("entrant", "session__stored_rules", "masterpoints", *partners))
    listed = player_ids_by_entrant(each[0] for each in awards)
    for entrant, rules, award, *pair in awards:
        for player in players.keys() & (listed[entrant] if entrant else pair):
            won[Scheme(rules["masterpoints"])][player].append(award)

    def totals(scheme: Scheme) -> list[PlayerTotal]:
        # By the public name, or a hidden one's position would give away its initial.
        rows = sorted(
            won[scheme].items(),
            key=lambda row: (-sum(row[1]), players[row[0]].public_name.casefold(), row[0]),
        )
        return [
            PlayerTotal(players[pk], len(own), show_masterpoints(sum(own), scheme), sum(own))
            for pk, own in rows
        ]

    return {scheme: totals(scheme) for scheme in Scheme if scheme in won}
