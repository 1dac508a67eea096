from django.db import models
from django.utils import timezone

from scoring.models.live.card import LiveTable


class Joining(models.Model):
    """A device is at this table for this round, and may see what only the table may see."""

    table = models.ForeignKey(LiveTable, models.CASCADE, related_name="joinings", db_index=False)
    round = models.PositiveSmallIntegerField()
    device = models.CharField(max_length=64)  # a hash of the secret that the device made up
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "round", "device"], name="one_joining")
        ]

    def __str__(self) -> str:
        return f"A device at {self.table} in round {self.round}"
