"""The published sessions that members are likely to ask for."""

import datetime

from django.db.models import F, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from scoring.models import ClubSession

LATELY = datetime.timedelta(days=14)
MOST_IN_A_CLUB, MOST = 5, 40  # an import of years changes thousands at once


def lately_changed() -> list[tuple[int, int, int]]:
    """Each one's id, revision and club's revision, latest first."""
    latest = "-changed_at", "-date", "-pk"
    sessions = ClubSession.objects.filter(
        changed_at__gt=timezone.now() - LATELY,
        published_at__isnull=False,
        deleted_at=None,
        club__staging_at=None,
    ).alias(place=Window(RowNumber(), partition_by=F("club"), order_by=latest))
    chosen = sessions.filter(place__lte=MOST_IN_A_CLUB).order_by(*latest)
    return list(chosen.values_list("pk", "revision", "club__revision")[:MOST])
