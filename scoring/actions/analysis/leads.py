"""Solves every opening lead of a published deal on which a lead was recorded.

All of them, and not only those that were made, so that a correction needs nothing solved again.
"""

from contextlib import suppress
from importlib.util import find_spec

from django.db.models import Exists, OuterRef

from scoring.actions.double_dummy import solver
from scoring.models import ClubSession, HandRecord, TravellerRow, editing
from scoring.queries.past_results import IN_PUBLISHED_SESSION
from scoring.runner import Worker


def solve_leads() -> None:
    """Returns when none is waiting. The latest sessions go first."""
    rows = TravellerRow.objects.filter(session=OuterRef("session"), board__number=OuterRef("board"))
    waiting = HandRecord.objects.filter(
        IN_PUBLISHED_SESSION,
        Exists(rows.exclude(lead="")),
        leads="",
        session__club__staging_at=None,
    )
    if not waiting.exists():
        return
    with solver(leads=True) as solve:
        while first := waiting.order_by("-session__date", "session").first():
            deals = set(waiting.filter(session=first.session_id).values_list("hands", flat=True))
            _store(first.session_id, {hands: solve(hands) for hands in deals})


def _store(session: int, solved: dict[str, str]) -> None:
    summary = "Worked out the opening leads"
    with suppress(ClubSession.DoesNotExist), editing(session, None, summary, "deals.solve") as edit:
        waiting = HandRecord.objects.filter(session=session, leads="")
        for hands, leads in solved.items():
            # By the cards, since a board's deal may have been replaced meanwhile.
            if waiting.filter(hands=hands).update(leads=leads):
                edit.changed_extras = True


_worker = Worker(
    "opening leads", solve_leads, "Solving leads stopped, and will be tried again.", 60
)


def start_solving_leads() -> None:
    if find_spec("endplay"):
        _worker.start()
