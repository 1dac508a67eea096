"""Keeping a note of each form that has acted."""

import datetime
import time

from django.db import IntegrityError, transaction
from django.utils import timezone

from scoring.models import Receipt

KEPT_FOR = datetime.timedelta(days=30)
LONGEST_WAIT = datetime.timedelta(seconds=30)  # for a first sending that is still at work


def claim(key: str) -> Receipt | None:
    """None if this is the form's first sending, and otherwise the first one's receipt."""
    while True:
        earlier = Receipt.objects.filter(pk=key).first()
        if earlier is None:
            try:
                with transaction.atomic():
                    Receipt.objects.create(key=key)
            except IntegrityError:  # the other half of a double click
                continue
            return None
        if earlier.next_address or timezone.now() > earlier.made_at + LONGEST_WAIT:
            return earlier
        time.sleep(0.1)


def complete(key: str, next_address: str) -> None:
    with transaction.atomic():
        Receipt.objects.filter(pk=key).update(next_address=next_address)
        Receipt.objects.filter(made_at__lt=timezone.now() - KEPT_FOR).delete()


def release(key: str) -> None:
    Receipt.objects.filter(pk=key).delete()
