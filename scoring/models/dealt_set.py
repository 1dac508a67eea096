"""Deals made here for a coming session, and who has had a copy."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from scoring.bridge.deal import Deal
from scoring.models.club import NAME_LENGTH, Club
from scoring.models.session import ClubSession


class DealtSet(models.Model):
    """It is the club's, because its session is seldom started until the players are counted."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="dealt_sets")
    title = models.CharField(max_length=NAME_LENGTH)
    date = models.DateField()
    hands = models.TextField()  # a line for each board, from 1
    edition = models.PositiveIntegerField(default=1)  # one more each time that it is dealt again
    session = models.ForeignKey(ClubSession, models.SET_NULL, "dealt_sets", null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.title}, {self.date.day} {self.date:%B %Y}"

    def get_absolute_url(self) -> str:
        return reverse("dealt-set", args=[self.club.slug, self.pk])

    @property
    def boards(self) -> int:
        return len(self.hands.splitlines())

    @property
    def deals(self) -> list[Deal]:
        return [Deal.parse(*each) for each in enumerate(self.hands.splitlines(), start=1)]

    @property
    def was_public(self) -> bool:
        return self.copies.filter(edition=self.edition, ending=SetCopy.PUBLISHED).exists()

    @property
    def used_in(self) -> ClubSession | None:
        """Deleting a session frees its set, unless the public has seen it."""
        session = self.session
        return session if session and (session.is_published or not session.deleted_at) else None


class SetCopy(models.Model):
    """A download, a print, or the end of a spell in public."""

    PUBLISHED = ""  # in place of an ending

    dealt_set = models.ForeignKey(DealtSet, models.CASCADE, related_name="copies")
    edition = models.PositiveIntegerField()
    taken_by = models.CharField(max_length=150)  # as text, to outlast the login
    taken_at = models.DateTimeField(default=timezone.now)
    ending = models.CharField(max_length=3)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.taken_by}’s copy of {self.dealt_set}"
