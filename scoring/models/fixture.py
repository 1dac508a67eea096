from enum import StrEnum

from django.db import models

from scoring.models.fields import FractionField
from scoring.models.guard import Guarded
from scoring.models.session import ClubSession, Section, choices


class Blame(StrEnum):
    """Whose fault it is that under half of a match was played."""

    NEITHER = "neither"
    FIRST = "first"
    SECOND = "second"
    BOTH = "both"


class Fixture(Guarded):
    """A match as it was drawn, reported or ruled on. One that has only lines needs no fixture.

    Its sides go by their numbers, since they may be teams or pairs.
    """

    session = models.ForeignKey(ClubSession, models.CASCADE, related_name="fixtures")
    section = models.ForeignKey(Section, models.CASCADE, related_name="fixtures")
    round = models.PositiveSmallIntegerField(null=True, blank=True)
    first = models.PositiveSmallIntegerField()
    second = models.PositiveSmallIntegerField(null=True, blank=True)  # none for a bye
    boards = models.PositiveSmallIntegerField(default=0)  # as scheduled, if that is known
    is_half = models.BooleanField(default=False)  # one of a short triangle's
    is_shown = models.BooleanField(default=True)  # until then it is only the director's proposal
    drawn_on = models.CharField(max_length=16, blank=True)  # a digest of a proposal's totals
    first_imps = FractionField(null=True, blank=True)  # for a match that has no results
    second_imps = FractionField(null=True, blank=True)
    first_points = FractionField(null=True, blank=True)  # awarded outright
    second_points = FractionField(null=True, blank=True)
    carry_over = FractionField(default=0)  # IMPs by which the first side leads at the start
    blame = models.CharField(max_length=7, blank=True, choices=choices(Blame))

    class Meta:
        ordering = ["round", "pk"]

    def __str__(self) -> str:
        return fixture_words(self.round, self.first, self.second)


def fixture_words(round: int | None, first: int, second: int | None) -> str:
    sides = f"{first} v {second}" if second else f"bye for {first}"
    return f"Round {round}, {sides}" if round else f"Match {sides}"
