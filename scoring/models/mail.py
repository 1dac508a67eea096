from django.db import models
from django.utils import timezone

from scoring.models.club import Club, Player
from scoring.models.session import ClubSession


class Mail(models.Model):
    """One message in the outbox, to one address."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SENDING = "sending"
        FAILED = "failed"
        SENT = "sent"

    club = models.ForeignKey(Club, models.CASCADE, "mail", null=True, blank=True)
    player = models.ForeignKey(Player, models.CASCADE, "mail", null=True, blank=True)
    # Only a result has one. It is written as it is sent, so it has the latest scores and names.
    session = models.ForeignKey(ClubSession, models.CASCADE, "mail", null=True, blank=True)
    to = models.CharField(max_length=254)
    subject = models.TextField()
    text = models.TextField(blank=True)
    html = models.TextField(blank=True)
    unsubscribe_url = models.TextField(blank=True)
    state = models.CharField(max_length=7, choices=State, default=State.WAITING)
    queued_at = models.DateTimeField(default=timezone.now)
    # When it is next tried, or a worker's claim on it lapses, or once finished it is deleted.
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    expires_at = models.DateTimeField()
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.subject
