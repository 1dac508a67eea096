"""Sessions that lack the club's masterpoints or handicaps, or whose handicaps are out of date."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from itertools import groupby
from typing import Any

from django.core.cache import cache

from scoring.bridge.handicaps import HandicapMethod, Source
from scoring.bridge.rules import Scheme
from scoring.models import Club, ClubSession, Pair
from scoring.queries.club_state import state_of
from scoring.queries.past_results import published_sessions
from scoring.queries.ratings import method_of, own_handicaps


class Lack(StrEnum):
    MASTERPOINTS = "masterpoints"
    HANDICAPS = "handicaps"
    FRESH_HANDICAPS = "fresh-handicaps"  # the results behind them have changed


@dataclass(frozen=True)
class DueHandicaps:
    session: ClubSession
    method: HandicapMethod
    by_pair: dict[int, Fraction]
    sources: dict[int, Source] = field(default_factory=dict)

    @property
    def lack(self) -> Lack:
        return Lack.FRESH_HANDICAPS if self.session.handicap_method else Lack.HANDICAPS


def lacking_masterpoints(club: Club, first_day: datetime.date | None = None) -> list[ClubSession]:
    """Drafts too, which would otherwise be published with none. Oldest first."""
    if club.rules.masterpoints is Scheme.NONE:
        return []
    sessions = club.sessions.filter(deleted_at=None, date__gte=first_day or datetime.date.min)
    return [s for s in sessions.order_by("date", "pk") if s.rules.masterpoints is Scheme.NONE]


def due_handicaps(
    club: Club, lacks: Collection[Lack], first_day: datetime.date | None = None
) -> Iterator[DueHandicaps]:
    """Oldest first, in one pass over the club's results. A session keeps its own method, and
    every handicap that rests on a typed figure."""
    usual = method_of(club)
    if not usual or not {Lack.HANDICAPS, Lack.FRESH_HANDICAPS} & set(lacks):
        return
    sessions = list(published_sessions(club).order_by("date", "pk"))
    pairs, own = _pairs_by_session(club), own_handicaps(club)
    percents: dict[int | None, list[Fraction]] = defaultdict(list)  # by player, latest first
    for day, on_the_day in groupby(sessions, lambda session: session.date):
        played = list(on_the_day)
        for session in played if day >= (first_day or day) else ():
            method = session.handicap_method or usual
            due = DueHandicaps(session, method, {})
            if due.lack not in lacks or method.given or not session.rules.takes_handicaps:
                continue
            rated = [p for p in pairs[session.pk] if p.handicap is None or not p.handicap_source]
            typed = own if due.lack is Lack.HANDICAPS else {}
            for pair in rated:
                seats = [(typed.get(each), method.rating(percents[each])) for each in _seats(pair)]
                due.by_pair[pair.pk], due.sources[pair.pk] = method.of_players(seats)
            moves = any(due.by_pair[pair.pk] != (pair.handicap or 0) for pair in rated)
            if moves or due.lack is Lack.HANDICAPS:
                yield due
        for pair in (pair for session in played for pair in pairs[session.pk]):
            if pair.standing__percent is not None:
                for player in set(_seats(pair)) - {None}:
                    percents[player].insert(0, pair.standing__percent)


def _pairs_by_session(club: Club) -> dict[int, list[Any]]:
    columns = "pk", "session", "first_player", "second_player", "handicap", "standing__percent"
    pairs = defaultdict(list)
    published = Pair.objects.filter(session__in=published_sessions(club))
    for pair in published.values_list(*columns, "handicap_source", named=True):
        pairs[pair.session].append(pair)
    return pairs


def _seats(pair: Any) -> tuple[int | None, int | None]:
    return pair.first_player, pair.second_player


def sessions_lacking(
    club: Club, first_day: datetime.date | None = None
) -> dict[Lack, list[ClubSession]]:
    """Only the lacks that some session has."""
    lacking = {lack: list[ClubSession]() for lack in Lack}
    lacking[Lack.MASTERPOINTS] = lacking_masterpoints(club, first_day)
    for due in due_handicaps(club, list(Lack), first_day):
        lacking[due.lack].append(due.session)
    return {lack: sessions for lack, sessions in lacking.items() if sessions}


def later_handicaps_moved(session: ClubSession) -> int:
    """How many later sessions' handicaps are out of date, if this one has changed since theirs."""
    club = session.club
    if not club.uses_handicaps:
        return 0
    later = published_sessions(club).filter(date__gt=session.date)
    if not later.filter(published_at__lt=session.changed_at).exists():
        return 0
    # Every staff page of the session asks, and the answer takes the club's whole history.
    key = f"later-handicaps:{session.pk}:{'.'.join(map(str, state_of(club)))}"
    if (count := cache.get(key)) is None:
        next_day = session.date + datetime.timedelta(days=1)
        count = sum(1 for _ in due_handicaps(club, [Lack.FRESH_HANDICAPS], next_day))
        cache.set(key, count)
    return int(count)
