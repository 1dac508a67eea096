from django.db import models

from scoring.bridge.rulings import Ruling
from scoring.bridge.table_result import Status, TableResult
from scoring.bridge.table_result import table_result as table_result
from scoring.models.fields import FractionField
from scoring.models.guard import Guarded
from scoring.models.meeting import Meeting
from scoring.models.session import REASON_LENGTH, Board, ClubSession, Pair, choices

_UNRULED = models.Q(stored_ruling="")


class TravellerRow(Guarded):
    """One line of a traveller. `ns` and `ew` are whoever really held those cards."""

    session = models.ForeignKey(ClubSession, models.CASCADE, related_name="rows")
    board = models.ForeignKey(Board, models.CASCADE, related_name="rows")
    ns = models.ForeignKey(Pair, models.CASCADE, related_name="ns_rows")
    ew = models.ForeignKey(Pair, models.CASCADE, related_name="ew_rows")
    # As the movement or the file gave them. A file's may be partial, or repeated.
    round = models.PositiveSmallIntegerField(null=True, blank=True)
    table = models.PositiveSmallIntegerField(null=True, blank=True)

    status = models.CharField(max_length=10, choices=choices(Status), default=Status.PENDING.value)
    score = models.IntegerField(null=True, blank=True)
    contract = models.CharField(max_length=5, blank=True)
    declarer = models.CharField(max_length=1, blank=True)
    tricks = models.PositiveSmallIntegerField(null=True, blank=True)
    lead = models.CharField(max_length=2, blank=True)
    ditto = models.BooleanField(default=False)

    # A ruling sits beside the table result and never overwrites it.
    stored_ruling = models.TextField(blank=True)
    ruling_reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    foul_group = models.PositiveSmallIntegerField(default=0)

    # The write path sets the rest. `version` is the session's revision when the row last changed.
    version = models.PositiveIntegerField(default=0, editable=False)
    # A line outlives its meeting: the write path finds it another, or none, before the commit.
    meeting = models.ForeignKey(
        Meeting, models.DO_NOTHING, "rows", null=True, editable=False, db_index=False
    )
    ns_points = FractionField(null=True, editable=False)
    ew_points = FractionField(null=True, editable=False)
    ns_top = models.PositiveIntegerField(null=True, editable=False)
    ew_top = models.PositiveIntegerField(null=True, editable=False)
    datum = models.IntegerField(null=True, editable=False)

    class Meta:
        # So that saving one line need not look at the other boards' rows.
        indexes = [
            models.Index(fields=["session"], condition=~_UNRULED, name="ruled_rows"),
            models.Index(
                fields=["session", "board"],
                condition=_UNRULED & models.Q(score__isnull=False),
                name="plain_results",
            ),
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(status__in=["pending", "not_played"], score__isnull=True)
                | models.Q(status="passed_out", score__isnull=False, score=0)
                | models.Q(status="played", score__isnull=False),
                name="score_fits_status",
            ),
            models.UniqueConstraint(
                fields=["meeting", "board"],
                condition=models.Q(meeting__isnull=False),
                name="board_once_at_a_table",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.board}: {self.result}"

    @property
    def is_blank(self) -> bool:
        return self.status == Status.PENDING and not self.stored_ruling

    @property
    def result(self) -> TableResult:
        return table_result(
            self.status, self.score, self.contract, self.declarer, self.tricks, self.lead
        )

    @result.setter
    def result(self, result: TableResult) -> None:
        self.status = result.status.value
        self.score = result.score
        self.contract = str(result.contract or "")
        self.declarer = str(result.declarer or "")
        self.tricks = result.tricks
        self.lead = result.lead

    @property
    def ruling(self) -> Ruling | None:
        return ruling_of(self.stored_ruling)

    @ruling.setter
    def ruling(self, ruling: Ruling | None) -> None:
        self.stored_ruling = str(ruling or "")


def ruling_of(stored: str) -> Ruling | None:
    return Ruling.from_stored(stored) if stored else None
