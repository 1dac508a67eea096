from django.db import models

from scoring.models.club import Club


class Badge(models.Model):
    """Apart from its club, whose row every request reads."""

    club = models.OneToOneField(Club, models.CASCADE, related_name="badge")
    webp = models.BinaryField()  # small, for pages
    png = models.BinaryField()  # large, for sheets and shared links

    def __str__(self) -> str:
        return f"Badge of {self.club}"
