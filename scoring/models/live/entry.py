from django.db import models
from django.utils import timezone

from scoring.models.change import Source
from scoring.models.live.card import LiveTable

KEY_LENGTH = 64


class Entry(models.Model):
    """A result as a table sent it. Its key makes a retry harmless, whatever has happened since."""

    class State(models.TextChoices):
        SAVED = "saved"  # it reached its line, which may have been corrected since
        CLASHED = "clashed"  # the line had another result
        HELD = "held"  # for the director
        DISMISSED = "dismissed"

    table = models.ForeignKey(LiveTable, models.CASCADE, related_name="entries", db_index=False)
    key = models.CharField(max_length=KEY_LENGTH)  # the protocol's `id`
    source = models.CharField(max_length=10, choices=Source)
    received_at = models.DateTimeField(default=timezone.now)

    round = models.PositiveSmallIntegerField()
    board = models.PositiveSmallIntegerField()
    # The pairs' ids, as in the JSON: as sent, or else as they were due.
    ns = models.CharField(max_length=20, blank=True)
    ew = models.CharField(max_length=20, blank=True)
    text = models.CharField(max_length=40)  # in the notation of the entry screen
    replaces = models.CharField(max_length=KEY_LENGTH, blank=True)

    state = models.CharField(max_length=9, choices=State)
    reason = models.CharField(max_length=20, blank=True)  # why it is held
    is_out_of_turn = models.BooleanField(default=False)
    row_id = models.BigIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "key"], name="one_entry")]

    def __str__(self) -> str:
        return f"Board {self.board}: {self.text}"
