"""Members' requests for their results."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from scoring.models import AddressRequest, Club

LINK_LASTS = timedelta(days=3)
KEPT_FOR = timedelta(days=30)


def _open_in(club: Club) -> QuerySet[AddressRequest]:
    requests = AddressRequest.objects.filter(player__club=club, is_closed=False)
    return requests.select_related("player__club").order_by("pk")


def waiting_requests(club: Club) -> QuerySet[AddressRequest]:
    return _open_in(club).filter(agreed_at=None, asked_at__gt=timezone.now() - KEPT_FOR)


def request_with(club: Club, key: str) -> AddressRequest | None:
    """While its link works."""
    return _open_in(club).filter(key=key, agreed_at__gt=timezone.now() - LINK_LASTS).first()
