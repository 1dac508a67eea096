"""A club's regular sessions. Sessions take copies, so nothing here changes a result."""

from typing import Any

from django.db import transaction

from scoring.bridge.refusal import Refusal
from scoring.models import RegularSession
from scoring.models.locks import lock_club

MOST_RUNNING = 50


@transaction.atomic
def save_regular(regular: RegularSession, **answers: Any) -> RegularSession:
    """Adds, edits, retires or brings back."""
    lock_club(regular.club_id)
    for name, value in answers.items():
        setattr(regular, name, value)
    others = list(regular.club.regular_sessions.exclude(pk=regular.pk))
    for other in others:
        if other.name.casefold() == regular.name.casefold():
            kind = "retired" if other.retired else "regular"
            raise Refusal(f"The club already has a {kind} session called “{other}”.")
    if not regular.retired and sum(not other.retired for other in others) >= MOST_RUNNING:
        raise Refusal(f"A club can have {MOST_RUNNING} regular sessions at most. Retire one first.")
    regular.save()
    regular.club.move_on()
    return regular
