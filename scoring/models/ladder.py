import calendar
from fractions import Fraction

from django.db import models
from django.urls import reverse

from scoring.bridge.figures import show_years
from scoring.models.club import NAME_LENGTH, Club
from scoring.models.regular_session import RegularSession
from scoring.models.session import ClubSession


class Ladder(models.Model):
    """Only a recipe: its table is worked out from the standings, and so follows corrections."""

    class By(models.TextChoices):
        PLAYER = "player"
        PARTNERSHIP = "partnership"

    class Counts(models.TextChoices):
        PERCENTAGES = "percentages"
        MATCHES = "matches"
        PLACES = "places"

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
    tagged_only = models.BooleanField(default=False)  # or else every session within its dates
    place_points = models.TextField(blank=True, default="")  # “10 8 6.5”, from first place down
    fewest_partners = models.PositiveSmallIntegerField(null=True, blank=True)
    most_with_partner = models.PositiveSmallIntegerField(null=True, blank=True)  # scores
    # Years of one competition share it. Empty keeps the ladder off the honours board.
    honours_name = models.CharField(max_length=NAME_LENGTH, blank=True, default="")

    class Meta:
        ordering = ["-last_date", "name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("ladder", args=[self.club.slug, self.pk])

    @property
    def counts_matches(self) -> bool:
        return self.counts == self.Counts.MATCHES

    @property
    def counts_places(self) -> bool:
        return self.counts == self.Counts.PLACES

    @property
    def is_cup(self) -> bool:
        """Tags and later years keep out of the way of a club with only plain ladders."""
        return self.tagged_only or bool(self.honours_name)

    @property
    def years(self) -> str:
        return show_years(self.first_date.year, self.last_date.year)

    @property
    def unit(self) -> str:
        return "" if self.counts_places else "%"

    @property
    def figure_heading(self) -> str:
        return "Points" if self.counts_places else "Average"

    @property
    def scale(self) -> list[Fraction]:
        return [Fraction(points) for points in self.place_points.split()]

    @property
    def minds_partners(self) -> bool:
        return bool(self.fewest_partners or self.most_with_partner)


class LadderTag(models.Model):
    """Part of a ladder's recipe, so no fact of the session: a regular session that it counts,
    or one session that it counts or leaves out whatever its other choices say."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="tags")
    regular = models.ForeignKey(RegularSession, models.CASCADE, related_name="+", null=True)
    session = models.ForeignKey(ClubSession, models.CASCADE, related_name="+", null=True)
    counts = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["ladder", "regular"], name="one_tag_a_regular"),
            models.UniqueConstraint(fields=["ladder", "session"], name="one_tag_a_session"),
        ]

    def __str__(self) -> str:
        return f"{self.session or self.regular} on {self.ladder}"
