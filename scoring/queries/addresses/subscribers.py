"""Who is sent their results."""

from collections.abc import Iterable

from django.conf import settings
from django.urls import reverse

from scoring.formats.addresses import has_left
from scoring.models import Address, Club


def subscribers(player_ids: Iterable[int]) -> dict[int, Address]:
    """By player's id: those who have an address, have asked, and have not left the club."""
    asked = Address.objects.filter(player__in=list(player_ids), consent=Address.Consent.ASKED)
    return {
        address.player_id: address
        for address in asked.exclude(email="").select_related("player__club")
        if not has_left(address.player.status)
    }


def unsubscribe_url(address: Address) -> str:
    path = reverse("unsubscribe", args=[address.player.club.slug, address.keys.split()[0]])
    return f"{settings.PUBLIC_URL}{path}"


def address_with(club: Club, key: str) -> Address | None:
    found = Address.objects.filter(player__club=club, keys__contains=key).select_related("player")
    return next((address for address in found if key in address.keys.split()), None)
