"""An event of several sessions."""

from django.db import models
from django.urls import reverse

from scoring.bridge.combined.plan import Total
from scoring.models.club import NAME_LENGTH, Club
from scoring.models.session import ClubSession, choices


class CombinedEvent(models.Model):
    """Only a recipe: its ranking is worked out from its sessions, and so follows corrections."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="combined_events")
    name = models.CharField(max_length=NAME_LENGTH)
    total = models.CharField(max_length=6, choices=choices(Total), default=Total.BOARDS.value)
    planned = models.PositiveSmallIntegerField(default=2)  # sessions, with any yet to be started
    qualifying = models.PositiveSmallIntegerField(default=0)  # how many of the first sessions
    carries = models.BooleanField(default=True)
    # These name a pair or an entrant as `12-345`, its session's id and its own. They hold no key,
    # since an undo takes such records away and brings them back under the same ids.
    ties = models.JSONField(default=dict, blank=True)
    carry_overs = models.JSONField(default=dict, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.url("combined")

    def url(self, name: str, *args: object) -> str:
        return reverse(name, args=[self.club.slug, self.pk, *args])


class CombinedPart(models.Model):
    event = models.ForeignKey(CombinedEvent, models.CASCADE, related_name="parts", db_index=False)
    session = models.ForeignKey(ClubSession, models.CASCADE, related_name="combined_parts")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "session"], name="one_part")]

    def __str__(self) -> str:
        return f"{self.session}, of {self.event}"
