from django.db import models

from scoring.models.session import ClubSession


class Play(models.Model):
    """What the director has set for a session at the tables, and its round clock."""

    session = models.OneToOneField(ClubSession, models.CASCADE, related_name="play")
    shows_ranking = models.BooleanField(default=False)  # to the public, while play goes on
    # Moves on with whatever a table or the wall shows that is no `Change`: a join, a call, a pause.
    revision = models.PositiveIntegerField(default=0)

    round_seconds = models.PositiveIntegerField(null=True)
    round_boards = models.PositiveSmallIntegerField(null=True)  # that the length was meant for
    round_began_at = models.DateTimeField(null=True)
    clock_round = models.PositiveSmallIntegerField(default=0)  # 0 until the clock is first started
    # A deadline while it runs, and what was left while it is paused.
    ends_at = models.DateTimeField(null=True)
    seconds_left = models.IntegerField(null=True)

    def __str__(self) -> str:
        return f"Play in {self.session}"

    @staticmethod
    def move_on(session_id: int) -> None:
        Play.objects.filter(session=session_id).update(revision=models.F("revision") + 1)
