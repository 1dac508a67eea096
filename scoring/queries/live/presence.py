"""Whether a device is at a table, and so may see what only that table may see."""

import hashlib
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Max, QuerySet

from scoring.bridge.refusal import Refusal
from scoring.models import Joining, LiveTable, ReplacedCode
from scoring.models.plain_sql import ModelReader
from scoring.queries.live.table_lines import TableLine, TableRecord
from scoring.queries.live.table_refusal import NOT_JOINED, TableRefusal
from scoring.queries.live.turns import Turns

_JOININGS = ModelReader(Joining, by="table_id", also="round = %s")


class Device(NamedTuple):
    """As a request gives it: where it says that it is."""

    table: LiveTable
    round: int
    secret: str

    @property
    def digest(self) -> str:
        """Different in each session, so that a phone cannot be traced from week to week."""
        return hashlib.sha256(f"{self.table.session_id} {self.secret}".encode()).hexdigest()

    def joining(self) -> Joining | None:
        digest, joinings = self.digest, _JOININGS.read(self.table.pk, self.round)
        return next((each for each in joinings if each.device == digest), None)


@dataclass(frozen=True)
class Presence:
    joining: Joining
    turns: Turns

    def line(self, board: int) -> TableLine:
        if (line := self.turns.record.line(self.joining.round, board)) is None:
            raise Refusal(f"This table has no board {board} in round {self.joining.round}.")
        if self.joining.is_for_late_play and board in self.joining.boards_entered:
            raise TableRefusal("withheld", f"The table has gone on from board {board}.")
        return line


def still_holds(joining: Joining, turns: Turns) -> bool:
    return not joining.has_left and (joining.is_for_late_play or joining.round >= turns.begun)


def presence_of(device: Device) -> Presence:
    joining, turns = device.joining(), Turns(TableRecord.of(device.table))
    if joining is None or not still_holds(joining, turns):
        raise TableRefusal(NOT_JOINED, f"This phone is not at this table for round {device.round}.")
    return Presence(joining, turns)


def counted_joinings(table: LiveTable) -> QuerySet[Joining]:
    """Those that a limit counts. A new code undoes what a nuisance has used up."""
    replaced = ReplacedCode.objects.filter(card=table.card_id).aggregate(at=Max("replaced_at"))
    joinings = table.joinings.all()
    return joinings.filter(joined_at__gt=replaced["at"]) if replaced["at"] else joinings
