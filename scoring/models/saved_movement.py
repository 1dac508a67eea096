from django.db import models

from scoring.bridge.movements.movement import Movement
from scoring.models.club import NAME_LENGTH, Club


class SavedMovement(models.Model):
    """A club's own movement. A session takes a copy, so deleting this changes no session."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="movements")
    name = models.CharField(max_length=NAME_LENGTH)
    stored_movement = models.TextField()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["club", "name"], name="one_movement_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def movement(self) -> Movement:
        return Movement.from_text(self.stored_movement)
