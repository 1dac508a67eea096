"""The earlier results behind a session's handicaps."""

from collections import defaultdict
from collections.abc import Collection
from fractions import Fraction
from typing import cast

from django.db.models import Q

from scoring.bridge.handicaps import HandicapMethod
from scoring.models import Club, ClubSession, Standing


def method_of(club: Club) -> HandicapMethod | None:
    if not club.uses_handicaps:
        return None
    return HandicapMethod(club.handicap_par, club.handicap_strength, club.handicap_sessions)


def earlier_percents(session: ClubSession, players: Collection[int]) -> dict[int, list[Fraction]]:
    """Each player's published matchpoint percentages from earlier days, latest first."""
    standings = Standing.objects.filter(
        Q(pair__first_player__in=players) | Q(pair__second_player__in=players),
        session__club=session.club_id,
        session__date__lt=session.date,
        session__published_at__isnull=False,
        session__deleted_at=None,
        percent__isnull=False,
    ).order_by("-session__date", "-session_id")
    percents: dict[int, list[Fraction]] = defaultdict(list)
    for percent, *partners in standings.values_list(
        "percent", "pair__first_player", "pair__second_player"
    ):
        for player in set(partners) - {None}:
            percents[player].append(cast(Fraction, percent))
    return dict(percents)
