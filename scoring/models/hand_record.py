from django.db import models

from scoring.bridge.deal import Deal
from scoring.models.guard import Guarded
from scoring.models.session import ClubSession


class HandRecord(Guarded):
    """One board's deal. No score depends on it, so it is outside the snapshot and the undo."""

    session = models.ForeignKey(ClubSession, models.CASCADE, related_name="hand_records")
    board = models.PositiveSmallIntegerField()  # by number: more are often dealt than played
    hands = models.CharField(max_length=70)
    tricks = models.CharField(max_length=20, blank=True)  # `Deal.tricks`, a hex digit each
    is_secret = models.BooleanField(default=False)  # dealt here: not even for staff until published
    leads = models.CharField(max_length=260, blank=True, default="")  # see `analysis/solved.py`

    class Meta:
        ordering = ["board"]
        constraints = [models.UniqueConstraint(fields=["session", "board"], name="one_deal")]

    def __str__(self) -> str:
        return f"Deal {self.board}"

    @classmethod
    def of(cls, session: ClubSession, deal: Deal) -> "HandRecord":
        tricks = "".join(f"{count:x}" for count in deal.tricks or ())
        return cls(session=session, board=deal.board, hands=str(deal), tricks=tricks)

    @property
    def deal(self) -> Deal:
        tricks = tuple(int(digit, 16) for digit in self.tricks)
        return Deal.parse(self.board, self.hands, tricks or None)
