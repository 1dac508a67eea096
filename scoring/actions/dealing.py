"""Dealing a set, handing out copies of it, and giving it to its session."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from scoring.actions.hand_records import attach_deals
from scoring.bridge.dealing import random_deals
from scoring.bridge.refusal import Refusal
from scoring.models import Club, ClubSession, DealtSet, SetCopy, User
from scoring.models.locks import lock_club


def deal_set(club: Club, title: str, date: datetime.date, boards: int) -> DealtSet:
    return club.dealt_sets.create(title=title, date=date, hands=_new_hands(boards))


def deal_again(dealt: DealtSet, boards: int, *, despite_copies: bool = False) -> None:
    with _unused(dealt) as locked:
        if locked.copies.filter(edition=locked.edition).exists() and not despite_copies:
            raise Refusal("Nothing was dealt, because this set has been downloaded or printed.")
        locked.hands, locked.edition = _new_hands(boards), locked.edition + 1
        locked.session = None  # a deleted one, which has the old deals if it is brought back
        locked.save()


def delete_set(dealt: DealtSet) -> None:
    with _unused(dealt) as locked:
        if locked.copies.exists():
            raise Refusal("This set has been downloaded or printed, so its record is kept.")
        locked.delete()


def use_set(dealt: DealtSet, session: ClubSession, user: User | None) -> None:
    with _unused(dealt) as locked:
        if (deleted := locked.session) and deleted.hand_records.filter(is_secret=True).exists():
            attach_deals(deleted, user, ())  # or it could be brought back and published
        attach_deals(session, user, locked.deals, secret=True)
        session.dealt_sets.filter(session__published_at=None).update(session=None)
        locked.session = session
        locked.save()


def record_copy(dealt: DealtSet, user: User | None, ending: str) -> None:
    dealt.copies.create(edition=dealt.edition, taken_by=str(user), ending=ending)


def record_exposure(session: ClubSession) -> None:
    """Taking a session back to a draft hides its deals again, but they have been seen."""
    for dealt in session.dealt_sets.all():
        dealt.copies.create(edition=dealt.edition, taken_by="Everybody", ending=SetCopy.PUBLISHED)


def _new_hands(boards: int) -> str:
    return "\n".join(map(str, random_deals(boards)))


@contextmanager
def _unused(dealt: DealtSet) -> Iterator[DealtSet]:
    with transaction.atomic():
        lock_club(dealt.club_id)
        locked = DealtSet.objects.filter(pk=dealt.pk, edition=dealt.edition).first()
        if locked is None:
            raise Refusal("Nothing was done, because this set has been dealt again or deleted.")
        if locked.used_in:
            raise Refusal(f"Nothing was done, because {locked.used_in} has these deals.")
        yield locked
