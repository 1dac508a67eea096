from django.db import models
from django.utils import timezone

from scoring.models.club import EMAIL_LENGTH, User
from scoring.models.session import ClubSession


class ScoreQuery(models.Model):
    """A member's doubt about a score. Only the director's `answer` is ever public."""

    class State(models.TextChoices):
        OPEN = "open"
        CORRECTED = "corrected"
        DECLINED = "declined"

    session = models.ForeignKey(ClubSession, models.CASCADE, related_name="queries")
    # Plain values, so that a query outlives its line, and finds it again after an undo.
    row_id = models.BigIntegerField()
    pair_id = models.BigIntegerField()
    board = models.PositiveSmallIntegerField()
    line_words = models.TextField()  # the line as it stood: “3 v 10: 4S= by N, NS 420”
    text = models.TextField()
    asker = models.CharField(max_length=120, blank=True)
    email = models.CharField(max_length=EMAIL_LENGTH, blank=True, default="")  # for the answer
    source = models.CharField(max_length=64, db_index=True)  # a keyed hash of the address
    asked_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=9, choices=State, default=State.OPEN)
    answer = models.TextField(blank=True)
    answered_by = models.ForeignKey(User, models.SET_NULL, "+", null=True, blank=True)
    answered_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Query on board {self.board}"
