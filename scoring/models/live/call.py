from django.db import models
from django.utils import timezone

from scoring.models.live.card import LiveTable


class Call(models.Model):
    """A table has asked for the director."""

    class Reason(models.TextChoices):
        DIRECTOR = "director", "Please come"
        CORRECTION = "correction", "A result needs correcting"
        AVERAGE = "average", "An average, or a board not played"

    table = models.ForeignKey(LiveTable, models.CASCADE, related_name="calls")
    reason = models.CharField(max_length=10, choices=Reason, default=Reason.DIRECTOR)
    round = models.PositiveSmallIntegerField(null=True)
    board = models.PositiveSmallIntegerField(null=True)
    made_at = models.DateTimeField(default=timezone.now)
    answered_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Call from {self.table}"
