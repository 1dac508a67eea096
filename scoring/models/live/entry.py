from django.db import models
from django.utils import timezone

from scoring.models.change import Source
from scoring.models.live.card import LiveTable

KEY_LENGTH = 100
PAIR_ID_LENGTH = 20
TEXT_LENGTH = 40


class Entry(models.Model):
    """A result as a table sent it. Its key makes a retry harmless, whatever has happened since."""

    class State(models.TextChoices):
        SAVED = "saved"  # it was written on its line, which may have been corrected since
        AGREED = "agreed"  # its line had that result already
        CLASHED = "clashed"
        HELD = "held"
        DISMISSED = "dismissed"

    class Reason(models.TextChoices):
        """Why it was not saved when it came. The labels are for the table and the director."""

        DIFFERENT = "different", "The line already had a different result."
        TOO_LATE = "too_late", "The table had gone on to a later round, so the director decides."
        RULED = "ruled", "The director had ruled on this line."
        ID_REUSED = "id_reused", "Its id had been used for something else."
        ENDED = "ended", "Play had ended."
        CODE_REPLACED = "code_replaced", "The table’s code had been replaced."
        CARD_MOVED = "card_moved", "The card had been given to another table."
        PAIRS = "pairs", "Those pairs were not due to sit that way for this board at this table."
        NO_LINE = "no_line", "This table no longer had that board to play in that round."
        UNREADABLE = "unreadable", "It could not be read as a result."
        CLEARED = "cleared", "The line was cleared after this result clashed with another."

    table = models.ForeignKey(LiveTable, models.CASCADE, related_name="entries")
    key = models.CharField(max_length=KEY_LENGTH)  # the protocol's `id`
    source = models.CharField(max_length=10, choices=Source)
    received_at = models.DateTimeField(default=timezone.now)

    round = models.PositiveSmallIntegerField()
    board = models.PositiveSmallIntegerField()
    # The pairs' ids without the section's letter: as sent, or else as they were due.
    ns = models.CharField(max_length=PAIR_ID_LENGTH, blank=True)
    ew = models.CharField(max_length=PAIR_ID_LENGTH, blank=True)
    text = models.CharField(max_length=TEXT_LENGTH, blank=True)  # as typed on a line. Empty erases
    unreadable = models.CharField(max_length=TEXT_LENGTH, blank=True)  # sent in place of a text
    score = models.IntegerField(null=True)
    replaces = models.CharField(max_length=KEY_LENGTH, blank=True)

    state = models.CharField(max_length=9, choices=State)
    reason = models.CharField(max_length=20, choices=Reason, blank=True)
    is_out_of_turn = models.BooleanField(default=False)  # not for the table's current round
    row_id = models.BigIntegerField(null=True)  # no foreign key, as an undo may bring the row back

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["table", "key"], condition=~models.Q(reason="id_reused"), name="one_entry"
            )
        ]

    def __str__(self) -> str:
        return f"Board {self.board}: {self.text}"


ON_ITS_LINE = (Entry.State.SAVED, Entry.State.AGREED)
WAITING = (Entry.State.CLASHED, Entry.State.HELD)
# For any other reason, a result is held.
CLASHES = (
    Entry.Reason.DIFFERENT,
    Entry.Reason.TOO_LATE,
    Entry.Reason.RULED,
    Entry.Reason.ID_REUSED,
)
