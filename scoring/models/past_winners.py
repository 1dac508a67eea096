from django.db import models

from scoring.models.club import NAME_LENGTH, Club


class PastWinners(models.Model):
    """One competition's winners from before clubscore. They are text, as most are no players."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="past_winners")
    honours_name = models.CharField(max_length=NAME_LENGTH)
    lines = models.TextField()  # as `formats/winners.py` writes them

    def __str__(self) -> str:
        return self.honours_name
