"""The sets that wait for a session, and the deals that a club has met before."""

import datetime
from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet

from scoring.bridge.deal import Deal
from scoring.bridge.grouped import grouped
from scoring.bridge.movements.movement import numbered
from scoring.models import ClubSession, DealtSet, HandRecord, TravellerRow

MOST_NAMED = 3


def waiting_sets(club_id: int) -> QuerySet[DealtSet]:
    is_freed = Q(session__deleted_at__isnull=False, session__published_at=None)
    return DealtSet.objects.filter(Q(session=None) | is_freed, club=club_id).order_by("date", "pk")


def sets_due(session: ClubSession) -> list[DealtSet]:
    """Those dealt for its day, while it has no deals."""
    due = list(waiting_sets(session.club_id).filter(date=session.date))
    return [] if due and session.hand_records.exists() else due


def played_before(
    club_id: int, deals: Sequence[Deal], date: datetime.date | None, but_for: int | None = None
) -> list[str]:
    """A warning for each session up to that day that played any, under any number or turned."""
    boards = {
        str(Deal(deal.board, deal.hands[turn:] + deal.hands[:turn])): deal.board
        for deal in deals
        for turn in range(4)
    }
    results = TravellerRow.objects.filter(
        session=OuterRef("session"), board__number=OuterRef("board"), score__isnull=False
    )
    records = (
        HandRecord.objects.filter(Exists(results), session__club=club_id, hands__in=boards)
        .filter(session__deleted_at=None, session__date__lte=date or datetime.date.max)
        .exclude(session=but_for or 0)
        .select_related("session")
        .order_by("-session__date", "-session_id")
    )
    warnings = []
    for session, own in list(grouped(records, lambda record: record.session).items())[:MOST_NAMED]:
        again = {boards[record.hands] for record in own}
        what = "This set" if len(again) == len(deals) else numbered("board", again).capitalize()
        verb = "has" if len(again) in (1, len(deals)) else "have"
        warnings.append(f"{what} {verb} been played at the club before, in {session}.")
    return warnings
