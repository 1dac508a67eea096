"""The earlier results behind a session's handicaps."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import cast

from django.db.models import Q

from scoring.bridge.handicaps import HandicapMethod, Source
from scoring.models import Club, ClubSession, Player, Standing
from scoring.queries.past_results import IN_PUBLISHED_SESSION


def method_of(club: Club) -> HandicapMethod | None:
    if not club.uses_handicaps:
        return None
    return HandicapMethod(
        club.handicap_par, club.handicap_strength, club.handicap_sessions, share=club.handicap_share
    )


def method_for_typing(session: ClubSession) -> HandicapMethod:
    """The session's own. It keeps its share once a typed figure rests on it."""
    club = Club.objects.get(pk=session.club_id)
    method = session.handicap_method or method_of(club) or HandicapMethod(strength=0)
    resting = session.pairs.exclude(handicap_source__in=(Source.RESULTS, Source.FILE))
    is_fixed = resting.exclude(handicap=None).exists()
    return method if is_fixed else replace(method, share=club.handicap_share)


def own_handicaps(club: Club | int) -> dict[int | None, Fraction]:
    """By player, for those who have one typed."""
    players = Player.objects.filter(club=club).exclude(handicap=None)
    return {pk: cast(Fraction, own) for pk, own in players.values_list("pk", "handicap")}


def earlier_percents(session: ClubSession, players: Collection[int]) -> dict[int, list[Fraction]]:
    """Each player's published matchpoint percentages from earlier days, latest first."""
    theirs = Q(pair__first_player__in=players) | Q(pair__second_player__in=players)
    earlier = Q(session__date__lt=session.date)
    percents: dict[int, list[Fraction]] = defaultdict(list)
    for player, _, percent in dated_percents(session.club_id, theirs & earlier):
        percents[player].insert(0, percent)
    return dict(percents)


def dated_percents(club: Club | int, *only: Q) -> Iterator[tuple[int, datetime.date, Fraction]]:
    """Every player's, oldest first."""
    rated = Standing.objects.filter(IN_PUBLISHED_SESSION, *only, session__club=club)
    standings = rated.exclude(percent=None).order_by("session__date", "session_id")
    for date, percent, *partners in standings.values_list(
        "session__date", "percent", "pair__first_player", "pair__second_player"
    ):
        for player in set(partners) - {None}:
            yield player, date, cast(Fraction, percent)
