"""Players' e-mail addresses. They are kept apart from `Player`, which pages and files read."""

import secrets

from django.db import models
from django.utils import timezone

from scoring.models.club import EMAIL_LENGTH, Player


def new_key() -> str:
    return secrets.token_hex(16)


class Address(models.Model):
    class Consent(models.TextChoices):
        NONE = "none", "Has not asked"
        ASKED = "asked", "Has asked"
        STOPPED = "stopped", "Has unsubscribed"

    player = models.OneToOneField(Player, models.CASCADE, related_name="address")
    email = models.CharField(max_length=EMAIL_LENGTH, blank=True)
    # As the members list last had it, so that the same list again undoes no correction.
    listed = models.CharField(max_length=EMAIL_LENGTH, blank=True)
    listed_no = models.BooleanField(default=False)  # likewise, its “no” to results
    consent = models.CharField(max_length=7, choices=Consent, default=Consent.NONE)
    # Any of these unsubscribes. The first is the player's own, and the rest came by merging.
    keys = models.TextField(default=new_key)

    def __str__(self) -> str:
        return f"Address of player {self.player_id}"


class AddressRequest(models.Model):
    """A visitor's request for a player's results. Staff agree to it, then a link confirms it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="address_requests")
    email = models.CharField(max_length=EMAIL_LENGTH)
    source = models.CharField(max_length=64)  # a keyed hash of the internet address
    asked_at = models.DateTimeField(default=timezone.now)
    agreed_at = models.DateTimeField(null=True, blank=True)
    key = models.CharField(max_length=32, default=new_key, db_index=True)
    is_closed = models.BooleanField(default=False)  # but still counted against the limits

    def __str__(self) -> str:
        return f"Request for player {self.player_id}"
