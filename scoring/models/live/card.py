"""The cards that lie on a club's tables, and the table that each stands for in a session."""

import secrets

from django.db import models
from django.utils import timezone

from scoring.models.club import Club
from scoring.models.session import ClubSession

CODE_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # without 0, 1, i, l and o, which are misread
CODE_LENGTH = 9  # 44 bits
SITE_LENGTH = 300


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


class TableCard(models.Model):
    """Printed once, and good every week."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="table_cards")
    letter = models.CharField(max_length=10)
    number = models.PositiveSmallIntegerField()
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    # The scheme and host on the card that lies on the table. Empty until this code is printed.
    printed_site = models.CharField(max_length=SITE_LENGTH, blank=True, default="")

    class Meta:
        ordering = ["letter", "number"]
        constraints = [
            models.UniqueConstraint(fields=["club", "letter", "number"], name="one_table_card")
        ]

    def __str__(self) -> str:
        return f"{self.letter}{self.number}"

    def get_absolute_url(self) -> str:
        return f"/t/{self.code}/"

    @property
    def code_in_threes(self) -> str:
        return " ".join(self.code[start : start + 3] for start in range(0, CODE_LENGTH, 3))


class ReplacedCode(models.Model):
    """Kept so that a result which was waiting on a phone still reaches the director."""

    card = models.ForeignKey(TableCard, models.CASCADE, related_name="replaced_codes")
    code = models.CharField(max_length=CODE_LENGTH, unique=True)
    replaced_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"A former code of {self.card}"


class LiveTable(models.Model):
    """One table of one session. It outlasts play, since results may still arrive."""

    session = models.ForeignKey(ClubSession, models.CASCADE, related_name="live_tables")
    section = models.CharField(max_length=10)
    number = models.PositiveSmallIntegerField()
    # None only once the table has left the movement, and its card has gone to another.
    card = models.ForeignKey(TableCard, models.SET_NULL, "tables", null=True)
    # The one before, since a phone may still hold results that were entered under it.
    former_card = models.ForeignKey(TableCard, models.SET_NULL, "former_tables", null=True)
    heard_at = models.DateTimeField(null=True)  # roughly when a device last asked or sent

    class Meta:
        ordering = ["section", "number"]
        constraints = [
            models.UniqueConstraint(fields=["session", "section", "number"], name="one_live_table"),
            models.UniqueConstraint(fields=["session", "card"], name="one_table_a_card"),
        ]

    def __str__(self) -> str:
        return f"Table {self.section}{self.number}"
