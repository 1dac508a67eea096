"""Deleting a club, with everything in it."""

from collections.abc import Callable
from pathlib import Path

from django.db import transaction

from scoring.bridge.refusal import Refusal
from scoring.models import Change, Club, User
from scoring.models.locks import lock_club, lock_list_of_clubs
from scoring.models.staging import clear_abandoned_imports, condemn
from scoring.queries.club_state import state_of


def delete_club(club: Club, typed_slug: str, back_up: Callable[[], Path]) -> Path:
    """Returns the backup, which holds all that went. With no backup, nothing goes."""
    if typed_slug.strip().casefold() != club.slug.casefold():
        raise Refusal(f"Nothing was deleted. To delete this club, type exactly: {club.slug}")
    state = state_of(club)
    try:
        backup = back_up()
    except (Refusal, OSError) as error:
        raise Refusal(f"Nothing was deleted, because the backup failed. {error}") from error
    with transaction.atomic():
        lock_list_of_clubs()
        lock_club(club.pk)
        if not state or state_of(club) != state:
            raise Refusal("Nothing was deleted, because someone is changing the club just now.")
        staff = list(club.memberships.values_list("user", flat=True))
        club.memberships.all().delete()
        elsewhere = Change.objects.filter(user__in=staff).exclude(session__club=club).values("user")
        User.objects.filter(pk__in=staff, memberships=None).exclude(pk__in=elsewhere).delete()
        club.table_cards.all().delete()  # a code needs no slug, so would go on working
        condemn(club)
    clear_abandoned_imports()
    return backup
