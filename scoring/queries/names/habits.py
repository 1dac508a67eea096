"""Who usually comes to a session, and with whom."""

import datetime
from collections import defaultdict
from typing import NamedTuple

from django.db.models import Q

from scoring.models import ClubSession
from scoring.queries.names.places import partnerships_in

_LOOK_BACK = 400  # of the club's sessions, to find a monthly event among daily ones
_OWN_NIGHTS, _OTHER_NIGHTS = 20, 40
_FADE = 0.85  # a night counts this much of the one after it
_ELSEWHERE = 0.02  # what another event's night counts, so that it only breaks ties


class Night(NamedTuple):
    id: int
    date: datetime.date
    title: str
    regular_id: int | None

    @property
    def words(self) -> str:
        return f"{self.title}, {self.date.day} {self.date:%B}"


def earlier_nights(session: ClubSession) -> tuple[list[Night], list[Night]]:
    """This event's, and the club's others, each with the latest first.

    With no regular session to go by, an event is a title on a weekday, or else just the weekday.
    """
    before = Q(date__lt=session.date) | Q(date=session.date, pk__lt=session.pk)
    stored = session.club.sessions.filter(before, deleted_at=None).order_by("-date", "-pk")
    columns = stored.values_list("pk", "date", "title", "regular_id")[:_LOOK_BACK]
    nights = [Night(*each) for each in columns]

    def could_be_own(night: Night) -> bool:
        if night.regular_id and session.regular_id:
            return night.regular_id == session.regular_id
        return night.date.weekday() == session.date.weekday()

    def is_own(night: Night) -> bool:
        is_linked = bool(night.regular_id and session.regular_id)
        return is_linked or night.title.casefold() == session.title.casefold()

    possible = list(filter(could_be_own, nights))
    own = list(filter(is_own, possible)) or possible
    own_ids = {night.id for night in own}
    return own[:_OWN_NIGHTS], [each for each in nights if each.id not in own_ids][:_OTHER_NIGHTS]


class Habits:
    """By players' ids. Recent nights weigh more, so a new partnership soon outweighs an old one."""

    def __init__(self, session: ClubSession) -> None:
        own, others = earlier_nights(session)
        weights = {night.id: _FADE**age for age, night in enumerate(own)}
        weights |= {night.id: _ELSEWHERE * _FADE ** (age / 4) for age, night in enumerate(others)}
        dates = {night.id: night.date for night in own + others}
        own_ids = {night.id for night in own}
        self.attendance: dict[int, float] = defaultdict(float)
        self.partners: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        self.last_played: dict[int, datetime.date] = {}
        self.regulars: set[int] = set()
        for night, _, one, other in partnerships_in(ClubSession.objects.filter(pk__in=[*weights])):
            for player, partner in ((one, other), (other, one)):
                if not player:
                    continue
                self.attendance[player] += weights[night]
                self.last_played[player] = max(
                    dates[night], self.last_played.get(player, dates[night])
                )
                if night in own_ids:
                    self.regulars.add(player)
                if partner:
                    self.partners[player][partner] += weights[night]

    def partners_of(self, player: int | None) -> list[int]:
        """The most usual comes first."""
        weights = self.partners.get(player or 0, {})
        return sorted(weights, key=lambda partner: (-weights[partner], partner))
