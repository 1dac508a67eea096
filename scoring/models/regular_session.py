import calendar
from dataclasses import replace

from django.db import models

from scoring.bridge.rules import EVENT_RULES, Method, Rules
from scoring.models.club import NAME_LENGTH, Club

WEEKDAYS = list(enumerate(calendar.day_name, 1))


class RegularSession(models.Model):
    """What a weekly event starts from. A session takes a copy, so editing this changes no result.

    It is retired and never deleted, because sessions and their histories point at it.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="regular_sessions")
    name = models.CharField(max_length=NAME_LENGTH)
    weekday = models.PositiveSmallIntegerField(choices=WEEKDAYS)
    method = models.CharField(max_length=30, default=Method.MATCHPOINTS.value)
    boards = models.PositiveSmallIntegerField(default=24)  # about: the movement has the last word
    winners = models.PositiveSmallIntegerField(null=True, blank=True)  # None suits the movement
    copies = models.PositiveSmallIntegerField(null=True, blank=True)  # of the boards, if known
    stored_rules = models.JSONField(default=dict, blank=True)  # those left out are the club's
    stratified = models.BooleanField(default=False)
    charge_code = models.CharField(max_length=4, blank=True, default="")  # or else the club's
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["weekday", "pk"]
        constraints = [models.UniqueConstraint(fields=["club", "name"], name="one_regular_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Rules:
        """A rule newer than its own choices is the club's."""
        rules = Rules.from_dict(self.club.rules.as_dict() | self.stored_rules)
        code = self.charge_code or self.club.rules.charge_code
        rules = replace(rules, method=Method(self.method), charge_code=code)
        return rules.event.kind.fitted(rules, None)

    @property
    def has_own_rules(self) -> bool:
        """Beyond those of its kind of event, of which the club has none."""
        return bool(self.stored_rules.keys() - EVENT_RULES)
