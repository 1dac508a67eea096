"""Sessions that were left open to the tables after their night."""

import datetime

from django.utils import timezone

from scoring.models import ClubSession

NIGHT_ENDS = datetime.time(6)  # on the morning after, by the club's clock
AT_LEAST = datetime.timedelta(hours=12)  # for one that was opened again, or is dated wrongly
_DAY = datetime.timedelta(days=1)


def is_forgotten(session: ClubSession) -> bool:
    """The demo's live session is for trying out on any day."""
    if session.live_since is None or session.club.is_demo:
        return False
    now = timezone.localtime(timezone=session.club.zone)
    night_of = now.date() - _DAY * (now.time() < NIGHT_ENDS)
    return session.date < night_of and now - session.live_since >= AT_LEAST


def gives_way(session: ClubSession, to: ClubSession) -> bool:
    """Whether its play must end before another's begins, so that the cards lead to that one."""
    yesterday = timezone.localdate(timezone=session.club.zone) - _DAY
    return session.date < min(to.date, yesterday) or is_forgotten(session)
