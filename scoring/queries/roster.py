"""The club's players as its staff see them, hidden names included."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q, QuerySet

from scoring.formats.member_numbers import number_key as number_key
from scoring.models import Club, ClubSession, EntrantPlayer, Pair, Player
from scoring.queries.likeness import Numbers
from scoring.queries.my_result import matching
from scoring.queries.names.places import partnerships_in
from scoring.queries.who_is_who import number_words


class Attendance(NamedTuple):
    player: Player
    sessions: int
    last_played: datetime.date | None

    @property
    def numbers(self) -> list[str]:
        return number_words(self.player)


def listed_players(club: Club) -> QuerySet[Player]:
    return club.players.filter(erased=False)


def search(club: Club, typed: str) -> list[Player]:
    """By name, or by the whole of a club or national number."""
    players, number = listed_players(club), number_key(typed)
    holders = [p for p in players if number in Numbers.of(p).known]
    return list(dict.fromkeys([*holders, *matching(players, typed)]))


def pairs_with(players: Iterable[Player]) -> QuerySet[Pair]:
    players = list(players)
    return Pair.objects.filter(Q(first_player__in=players) | Q(second_player__in=players))


def sessions_with(players: Iterable[Player]) -> QuerySet[ClubSession]:
    """Deleted ones too, since they can be brought back."""
    players = list(players)
    in_pairs, listed = pairs_with(players), EntrantPlayer.objects.filter(player__in=players)
    return ClubSession.objects.filter(
        Q(pk__in=in_pairs.values("session")) | Q(pk__in=listed.values("session"))
    )


def sessions_of(player: Player) -> QuerySet[ClubSession]:
    return sessions_with([player])


def dates_seated(sessions: QuerySet[ClubSession]) -> dict[int, dict[int, datetime.date]]:
    """By player, then by session. Empty for a player who is in none of them."""
    dates: dict[int, dict[int, datetime.date]] = defaultdict(dict)
    for each in partnerships_in(sessions):
        for id_ in filter(None, (each.one, each.other)):
            dates[id_][each.session] = each.date
    return dates


def attendance_of(players: Iterable[Player]) -> list[Attendance]:
    players = list(players)
    # A whole club's ids could be more than one statement may hold.
    whole_club = ClubSession.objects.filter(club__in={player.club_id for player in players})
    sessions = whole_club if len(players) > 100 else sessions_with(players)
    dates = dates_seated(sessions.filter(deleted_at=None))
    return [
        Attendance(p, len(dates[p.pk]), max(dates[p.pk].values(), default=None)) for p in players
    ]
