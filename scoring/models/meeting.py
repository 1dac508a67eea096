"""Who sits where. The write path works these out from a section's movement, as it does standings.

A meeting keeps its id while the same pairs are due at the same table in the same round. A record
that must outlast a repair holds the round's and the table's numbers instead.
"""

from django.db import models
from django.db.models import F, Q

from scoring.models.guard import Guarded
from scoring.models.session import ClubSession, Pair, Section


class Round(Guarded):
    session = models.ForeignKey(ClubSession, models.CASCADE, related_name="rounds")
    section = models.ForeignKey(Section, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["section", "number"], name="one_round")]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Meeting(Guarded):
    """One table in one round, with its pairs as the movement seats them. One alone sits out."""

    session = models.ForeignKey(ClubSession, models.CASCADE, related_name="meetings")
    round = models.ForeignKey(Round, models.CASCADE, related_name="meetings", db_index=False)
    table = models.PositiveSmallIntegerField()
    ns = models.ForeignKey(Pair, models.CASCADE, "ns_meetings", null=True, db_index=False)
    ew = models.ForeignKey(Pair, models.CASCADE, "ew_meetings", null=True, db_index=False)
    board_ids = models.JSONField(default=list)  # those due here, in the movement's order

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "table"], name="one_meeting"),
            models.UniqueConstraint(fields=["ns", "round"], name="north_south_once_a_round"),
            models.UniqueConstraint(fields=["ew", "round"], name="east_west_once_a_round"),
            models.CheckConstraint(
                condition=Q(ns__isnull=False) | Q(ew__isnull=False), name="somebody_at_the_table"
            ),
            models.CheckConstraint(condition=~Q(ns=F("ew")), name="two_different_pairs"),
        ]

    def __str__(self) -> str:
        return f"{self.round}, table {self.table}"
