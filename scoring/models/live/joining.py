from django.db import models
from django.utils import timezone

from scoring.models.live.card import LiveTable


class Joining(models.Model):
    """A device is at this table for this round, and may see what only the table may see."""

    table = models.ForeignKey(LiveTable, models.CASCADE, related_name="joinings", db_index=False)
    round = models.PositiveSmallIntegerField()
    # A hash of the secret that the device made up.
    device = models.CharField(max_length=64, db_index=True)
    joined_at = models.DateTimeField(default=timezone.now)
    has_left = models.BooleanField(default=False)  # for another table or round
    # It came once the table had gone on, so sees none of the boards that were entered by then.
    is_for_late_play = models.BooleanField(default=False)
    boards_entered = models.JSONField(default=list)  # the round's, when it came

    # A table's limits are on the sum of its joinings', so a new secret gains nothing.
    players_shown = models.JSONField(default=list)  # ids of those whom no public page would give
    names_changed = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "round", "device"], name="one_joining")
        ]

    def __str__(self) -> str:
        return f"A device at {self.table} in round {self.round}"


class LeadQuestion(models.Model):
    """A table has asked whether a player holds a card. Each answer gives a little of the deal."""

    table = models.ForeignKey(LiveTable, models.CASCADE, related_name="lead_questions")
    round = models.PositiveSmallIntegerField()
    board = models.PositiveSmallIntegerField()
    leader = models.CharField(max_length=1)
    card = models.CharField(max_length=2)

    def __str__(self) -> str:
        return f"A lead on board {self.board} at {self.table}"
