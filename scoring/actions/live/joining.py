"""Putting a device at a table for one round."""

from django.utils import timezone

from scoring.actions.live.table_lock import while_in_play
from scoring.models import Joining, LiveTable, Play
from scoring.queries.live.presence import Device, counted_joinings, still_holds
from scoring.queries.live.table_lines import TableRecord
from scoring.queries.live.table_refusal import LIMIT, TableRefusal
from scoring.queries.live.turns import Turns, is_in_use

MOST_DEVICES = 8


def join(device: Device) -> None:
    """It leaves wherever it was before. Joining again changes nothing."""
    table, round_ = device.table, device.round
    with while_in_play(table):
        joining, turns = device.joining(), Turns(TableRecord.of(table))
        if joining and still_holds(joining, turns):
            return
        if not (is_in_use(table, round_) and turns.may_join(round_)):
            raise TableRefusal("wrong-round", f"This table is not playing round {round_}.")
        if joining is None:
            _require_room(table, round_)
            joining = Joining(table=table, round=round_, device=device.digest)
        Joining.objects.filter(device=device.digest, has_left=False).update(has_left=True)
        joining.joined_at, joining.has_left = timezone.now(), False
        joining.boards_entered = turns.entered_in(round_)
        joining.is_for_late_play = (
            round_ < turns.begun or table.joinings.filter(round__gt=round_).exists()
        )
        joining.save()
        LiveTable.objects.filter(pk=table.pk).update(heard_at=joining.joined_at)
        Play.move_on(table.session_id)


def _require_room(table: LiveTable, round_: int) -> None:
    if counted_joinings(table).filter(round=round_).count() >= MOST_DEVICES:
        raise TableRefusal(
            LIMIT,
            f"{MOST_DEVICES} phones have joined this table for round {round_} already. "
            "This one can still enter results.",
        )
