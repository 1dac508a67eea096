from collections.abc import Collection
from typing import Any, Self

from django.db import models
from django.utils import timezone

from scoring.models.change_schema import current_schema, upgraded
from scoring.models.club import User
from scoring.models.session import ClubSession


class Source(models.TextChoices):
    """The kind of device at the table that sent a result."""

    PHONE = "phone"
    BRIDGEMATE = "bridgemate"


def device_words(source: str, table: str) -> str:
    kind = "Bridgemate" if source == Source.BRIDGEMATE else "phone"
    return f"{kind} at table {table}" if table else kind


class Change(models.Model):
    """One trip through the write path.

    `before` and `after` hold each record that differs, as `{kind: {id: {column: value}}}`; a record
    missing from one side did not exist then. They name players by id alone, and so must `summary`.
    """

    session = models.ForeignKey(ClubSession, models.CASCADE, related_name="changes")
    revision = models.PositiveIntegerField()
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)
    summary = models.TextField(blank=True)
    before = models.JSONField()
    after = models.JSONField()
    # Whether it moved a figure that the public could already see.
    is_correction = models.BooleanField(default=False)
    undoes = models.PositiveIntegerField(null=True)  # the revision that this one took back
    # What was done, such as `line.save`. Code reads this and never the summary, so rename none.
    action = models.CharField(max_length=40, blank=True)
    source = models.CharField(max_length=10, choices=Source, blank=True, default="")  # or staff
    table = models.CharField(max_length=15, blank=True, default="")  # where that device was: A3
    schema = models.PositiveSmallIntegerField(default=current_schema)  # of `before` and `after`

    class Meta:
        ordering = ["-revision"]
        constraints = [models.UniqueConstraint(fields=["session", "revision"], name="one_change")]

    def __str__(self) -> str:
        return self.summary or f"Change {self.revision}"

    @property
    def device(self) -> str:
        """“phone at table A3”, or nothing for what staff typed."""
        return device_words(self.source, self.table) if self.source else ""

    @property
    def author(self) -> str:
        """Who or what made it. With both, the person accepted what the device had sent."""
        name = self.user.username if self.user else ""
        return ", accepted by ".join(filter(None, [self.device, name]))

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        change = super().from_db(db, field_names, values)
        states = {"before", "after"}.intersection(field_names)
        for state in states:
            setattr(change, state, upgraded(getattr(change, state), change.schema))
        if len(states) == 2:  # so that saving it does not have it upgraded twice
            change.schema = current_schema()
        return change
