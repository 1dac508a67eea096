import calendar

from django.db import models
from django.urls import reverse

from scoring.models.club import NAME_LENGTH, Club


class Ladder(models.Model):
    """Only a recipe: its table is worked out from the standings, and so follows corrections."""

    class By(models.TextChoices):
        PLAYER = "player"
        PARTNERSHIP = "partnership"

    class Counts(models.TextChoices):
        PERCENTAGES = "percentages"
        MATCHES = "matches"

    club = models.ForeignKey(Club, models.CASCADE, related_name="ladders")
    name = models.CharField(max_length=NAME_LENGTH)
    by = models.CharField(max_length=11, choices=By, default=By.PLAYER)
    counts = models.CharField(max_length=11, choices=Counts, default=Counts.PERCENTAGES)
    first_date = models.DateField()
    last_date = models.DateField()
    weekday = models.PositiveSmallIntegerField(
        null=True, blank=True, choices=list(enumerate(calendar.day_name, 1))
    )
    best = models.PositiveSmallIntegerField(null=True, blank=True)  # None counts every score
    fewest_sessions = models.PositiveSmallIntegerField(default=1)
    with_handicap = models.BooleanField(default=False)
    # “Sessions needed” was left empty, so `fewest_sessions` is worked out at every save.
    fewest_follows_best = models.BooleanField(default=False)

    class Meta:
        ordering = ["-last_date", "name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("ladder", args=[self.club.slug, self.pk])

    @property
    def counts_matches(self) -> bool:
        return self.counts == self.Counts.MATCHES
