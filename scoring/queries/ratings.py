"""The earlier results behind a session's handicaps."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterator
from fractions import Fraction
from typing import cast

from django.db.models import Q, QuerySet

from scoring.bridge.handicaps import HandicapMethod
from scoring.models import Club, ClubSession, Standing


def method_of(club: Club) -> HandicapMethod | None:
    if not club.uses_handicaps:
        return None
    return HandicapMethod(club.handicap_par, club.handicap_strength, club.handicap_sessions)


def earlier_percents(session: ClubSession, players: Collection[int]) -> dict[int, list[Fraction]]:
    """Each player's published matchpoint percentages from earlier days, latest first."""
    standings = (
        _rated(session.club_id)
        .filter(Q(pair__first_player__in=players) | Q(pair__second_player__in=players))
        .filter(session__date__lt=session.date)
        .order_by("-session__date", "-session_id")
    )
    percents: dict[int, list[Fraction]] = defaultdict(list)
    for percent, *partners in standings.values_list(
        "percent", "pair__first_player", "pair__second_player"
    ):
        for player in set(partners) - {None}:
            percents[player].append(cast(Fraction, percent))
    return dict(percents)


def dated_percents(club: Club) -> Iterator[tuple[int, datetime.date, Fraction]]:
    """Every player's, oldest first."""
    standings = _rated(club.pk).order_by("session__date", "session_id")
    for date, percent, *partners in standings.values_list(
        "session__date", "percent", "pair__first_player", "pair__second_player"
    ):
        for player in set(partners) - {None}:
            yield player, date, cast(Fraction, percent)


def _rated(club_id: int) -> QuerySet[Standing]:
    return Standing.objects.filter(
        session__club=club_id,
        session__published_at__isnull=False,
        session__deleted_at=None,
        percent__isnull=False,
    )
