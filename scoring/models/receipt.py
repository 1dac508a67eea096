from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """A form that has acted, kept so that it does not act again. It holds nothing typed."""

    key = models.CharField(max_length=64, primary_key=True)
    next_address = models.TextField(blank=True)  # empty while the form is still at work
    made_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key
