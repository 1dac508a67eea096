"""Undoes every stored change: each by itself, and then all of them from the newest back."""

import re

from django.db import transaction

from scoring.actions.undo import undo
from scoring.bridge.refusal import Refusal
from scoring.models import ClubSession
from scoring.models.snapshot import KINDS, Snapshot
from scoring.queries.history import entries_of
from tests.releases.meetings import require_lines_at_their_tables

NOTHING_TO_UNDO = "The start of a session cannot be undone|there is nothing to undo"
OVERTAKEN = "Undo that first|(undone|taken back) already|since been removed|there is another now"


def undo_everything():
    """Returns how many were undone on the way back. Nothing is kept."""
    count = 0
    for session in ClubSession.objects.all():
        changes = list(session.changes.all())
        entries_of(session, changes)  # each can still be put into words
        for change in changes:
            assert change.action, f"“{change}” has no action."
            with transaction.atomic():
                _undo(session, change, or_else=OVERTAKEN)
                transaction.set_rollback(True)
        with transaction.atomic():
            for change in changes:
                if _undo(session, change):
                    _require_as_before(change)
                    count += 1
            transaction.set_rollback(True)
    return count


def _undo(session, change, or_else=None):
    excuse = or_else if change.before or change.after else NOTHING_TO_UNDO
    try:
        undo(session, None, change.revision)
    except Refusal as refusal:
        if excuse and re.search(excuse, str(refusal)):
            return False
        raise AssertionError(f"“{change}” was refused: {refusal}") from refusal
    return True


def _require_as_before(change):
    require_lines_at_their_tables(change.session)
    now = Snapshot.of(change.session_id).differences_from(Snapshot({kind: {} for kind in KINDS}))
    for kind in KINDS:
        was = change.before.get(kind, {})
        for id_ in {*was, *change.after.get(kind, {})}:
            found = now.get(kind, {}).get(id_)
            assert found == was.get(id_), f"Undoing “{change}” left {found}, not {was.get(id_)}."
