from django.db import models

from scoring.models.session import ClubSession


class SentFile(models.Model):
    """Somebody's word that a session's file went to the national body. An undo leaves it alone."""

    session = models.OneToOneField(ClubSession, models.CASCADE, related_name="sent_file")
    marked_at = models.DateTimeField()
    digest = models.CharField(max_length=64)  # of what the file said
    # Of what it was made from. While that stays the same, it need not be written again to compare.
    basis = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return f"The file of {self.session}"
