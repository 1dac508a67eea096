"""What the staff have to do today: sessions to carry on with, and regular ones to start."""

import datetime
from dataclasses import dataclass

from django.db.models import Q

from scoring.bridge.rules import Event
from scoring.models import Club, ClubSession, Play, RegularSession
from scoring.queries.access import live_sessions
from scoring.queries.steps import NightSteps, steps_of

DRAFTS_FOR = datetime.timedelta(days=6)  # an older one is left to the archive
MOST_UNDER_WAY = 3


@dataclass(frozen=True)
class Tonight:
    today: datetime.date
    under_way: list[tuple[ClubSession, NightSteps]]
    due: list[RegularSession]
    upcoming: RegularSession | None

    @property
    def is_playing(self) -> bool:
        return any(each.date == self.today and not each.is_published for each, _ in self.under_way)


def tonight_at(club: Club, today: datetime.date) -> Tonight:
    recent = club.sessions.filter(deleted_at=None, date__range=(today - DRAFTS_FOR, today))
    open_ones = recent.filter(Q(published_at=None) | Q(date=today)).order_by("-date", "-pk")
    regulars, playing = regulars_from(club, today), list(live_sessions(club))
    # A live one is listed whatever its date, since it holds the table cards.
    listed = playing + [each for each in open_ones[:MOST_UNDER_WAY] if each not in playing]
    listed.sort(key=lambda each: (each.date, each.pk), reverse=True)
    return Tonight(
        today,
        [(session, steps_of(session)) for session in listed],
        due_on(club, today),
        next((each for each in regulars if each.weekday != today.isoweekday()), None),
    )


def regulars_from(club: Club, day: datetime.date) -> list[RegularSession]:
    """Those still running, in the order that they come round."""
    running = club.regular_sessions.filter(retired=False)
    return sorted(running, key=lambda regular: (regular.weekday - day.isoweekday()) % 7)


def due_on(club: Club, day: datetime.date) -> list[RegularSession]:
    """That weekday's regular sessions that have not been started."""
    regulars = club.regular_sessions.filter(retired=False, weekday=day.isoweekday())
    return [each for each in regulars if not started_already(club, day, each.name, each)]


def started_already(
    club: Club, day: datetime.date, title: str, regular: RegularSession | None
) -> ClubSession | None:
    """By its title too, since an imported night is linked to no regular session."""
    for session in club.sessions.filter(deleted_at=None, date=day).order_by("-pk"):
        if session.title.casefold() == title.casefold() or (
            regular and session.regular_id == regular.pk
        ):
            return session
    return None


def last_set_up(
    club: Club, regular: RegularSession | None, event: Event = Event.PAIRS
) -> ClubSession | None:
    """The session that prefills the next of its kind: the regular session's own, if it has one."""
    names_a_kind = Q(stored_rules__has_key="event")
    of_its_kind = ~names_a_kind if event is Event.PAIRS else Q(stored_rules__event=event.value)
    set_up = club.sessions.filter(of_its_kind, deleted_at=None).exclude(setup={}).order_by("pk")
    return (set_up.filter(regular=regular).last() if regular else None) or set_up.last()


def was_at_tables(session: ClubSession | None) -> bool:
    """Whether it was ever live, from its start or later. The next one then starts that way."""
    return session is not None and Play.objects.filter(session=session).exists()
