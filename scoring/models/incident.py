from enum import StrEnum

from django.db import models

from scoring.bridge.night import Missed
from scoring.models.entrant import Entrant
from scoring.models.guard import Guarded
from scoring.models.session import Board, ClubSession, Pair, Section, choices


class IncidentKind(StrEnum):
    LATE = "late"  # `pair` first played in `round`
    JOINED = "joined"  # the same, in a seat that had been empty
    EXTRA = "extra"  # the same, in seats that the movement was changed to give it
    LEFT = "left"  # `pair` missed `round` and the rest, or until `back_in`
    CANCELLED = "cancelled"  # `round` and the rest
    RENUMBERED = "renumbered"  # `board` is the one that the movement calls `planned_board`
    REMOVED = "removed"  # the movement's `planned_board`
    WRONG_BOARD = "wrong-board"  # `pair` played `board` against `opponents`, sitting North-South


JOINING_KINDS = (IncidentKind.JOINED, IncidentKind.EXTRA)


class Incident(Guarded):
    """A way in which a section's night differed from its movement. Lines follow from these."""

    session = models.ForeignKey(ClubSession, models.CASCADE, related_name="incidents")
    section = models.ForeignKey(Section, models.CASCADE, related_name="incidents")
    kind = models.CharField(max_length=20, choices=choices(IncidentKind))
    pair = models.ForeignKey(Pair, models.CASCADE, "incidents", null=True, blank=True)
    # In place of `pair`, for the absence of a team or an individual.
    entrant = models.ForeignKey(Entrant, models.CASCADE, "incidents", null=True, blank=True)
    opponents = models.ForeignKey(Pair, models.CASCADE, "+", null=True, blank=True)
    board = models.ForeignKey(Board, models.CASCADE, "incidents", null=True, blank=True)
    planned_board = models.PositiveSmallIntegerField(null=True, blank=True)
    round = models.PositiveSmallIntegerField(null=True, blank=True)
    back_in = models.PositiveSmallIntegerField(null=True, blank=True)
    missed = models.CharField(max_length=20, blank=True, choices=choices(Missed))
    void_results = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.section}: {self.kind}"
