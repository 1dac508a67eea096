"""Telling a table whether the opening leader holds a card, and nothing else about the deal."""

from typing import NamedTuple

from scoring.actions.live.table_lock import while_in_play
from scoring.bridge.seats import Seat
from scoring.models import HandRecord, TravellerRow
from scoring.queries.live.presence import Device, presence_of

MOST_CHECKS = 2


class LeadAnswer(NamedTuple):
    holds: bool | None  # None if it cannot, or may not, be said
    checks_left: int


def check_lead(device: Device, board: int, declarer: Seat, card: str) -> LeadAnswer:
    """The limit is the table's, whichever device asks. A question asked again is not counted."""
    table, leader = device.table, declarer.left
    line = presence_of(device).line(board)
    record = HandRecord.objects.filter(session=table.session_id, board=board).first()
    fouled = TravellerRow.objects.filter(board=line.board_id, foul_group__gt=0)
    if record is None or fouled.exists():
        return LeadAnswer(None, 0)
    with while_in_play(table):
        questions = table.lead_questions.filter(round=device.round, board=board)
        asked = set(questions.values_list("leader", "card"))
        if (leader.value, card) not in asked:
            if len(asked) >= MOST_CHECKS:
                return LeadAnswer(None, 0)
            table.lead_questions.create(round=device.round, board=board, leader=leader, card=card)
            asked.add((leader.value, card))
    return LeadAnswer(card in record.deal.cards(leader), MOST_CHECKS - len(asked))
