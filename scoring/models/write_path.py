"""The one way to change a session.

In one transaction, `editing` locks the session, lets the caller write, checks what must always
hold, rescores everything and appends a Change. If anything is refused, nothing happened.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from django.db import transaction
from django.utils import timezone

from scoring.bridge.engine import score_session
from scoring.bridge.masterpoints import with_scale_of
from scoring.bridge.refusal import Refusal
from scoring.bridge.results import Results
from scoring.models.change import Change
from scoring.models.club import User
from scoring.models.guard import open_edits
from scoring.models.locks import lock_club_of
from scoring.models.plain_sql import ModelReader
from scoring.models.session import ClubSession
from scoring.models.snapshot import Snapshot
from scoring.models.stored_results import (
    points_due,
    stale_rows,
    store_results,
    store_revision,
    store_versions,
)

_SESSIONS = ModelReader(ClubSession, by="pk")


@dataclass
class Edit:
    session: ClubSession  # read under the lock: change this copy, not an older one
    user: User | None
    summary: str
    before: Snapshot  # as the outermost edit found things
    is_creation: bool = False
    undoes: int | None = None
    changed_extras: bool = False  # deals or answers, which pages show and the snapshot lacks
    # Set when the outermost `editing` ends. There is no change if nothing differed.
    results: Results | None = None
    change: Change | None = None


@contextmanager
def editing(
    session: ClubSession | int, user: User | None = None, summary: str = ""
) -> Iterator[Edit]:
    """Nested calls join the outer edit, so an action can be built from other actions."""
    session_id = session if isinstance(session, int) else session.pk
    for edit in open_edits.get():
        if edit.session.pk == session_id:
            with transaction.atomic():  # the outer edit may catch a refusal and go on
                yield edit
            return

    with transaction.atomic():
        lock_club_of(session_id)
        locked = _locked_session(session_id)
        edit = Edit(locked, user, summary, Snapshot.of(session_id))
        revision, changed_at = locked.revision, locked.changed_at
        token = open_edits.set((*open_edits.get(), edit))
        try:
            yield edit
            after = Snapshot.of(session_id)
            if not after.records["session"]:
                return  # deleted for good
            if _finish(edit, after, revision + 1):
                revision, changed_at = revision + 1, timezone.now()
            # Always written, in case the caller saved a stale copy of the session.
            store_revision(session_id, revision, changed_at)
        finally:
            open_edits.reset(token)
    for copy in (edit.session, session):
        if isinstance(copy, ClubSession):
            copy.revision, copy.changed_at = revision, changed_at


@contextmanager
def creating(session: ClubSession, user: User | None, summary: str) -> Iterator[Edit]:
    """Saves a new session, and everything written inside, as its first change."""
    with transaction.atomic():
        session.save()
        with editing(session, user, summary) as edit:
            edit.is_creation = True
            yield edit


def _locked_session(session_id: int) -> ClubSession:
    if not (found := _SESSIONS.read(session_id, lock=True)):
        raise ClubSession.DoesNotExist(f"There is no session {session_id}.")
    return found[0]


def _finish(edit: Edit, after: Snapshot, revision: int) -> bool:
    before = edit.before
    _check(after)
    edit.results = score_session(after.facts())
    due = points_due(edit.results)
    standings_moved = store_results(after, edit.results, due)
    # Against `before`, because saving a stale copy of a row puts old points into `after`.
    figures_moved = standings_moved or bool(stale_rows(before, due))
    was, now = before.differences_from(after), after.differences_from(before)

    old_rows, changed_rows = before.records["row"], set(map(int, now.get("row", ())))
    store_versions(
        {
            id_: revision if id_ in changed_rows else old_rows[id_].version
            for id_, row in after.records["row"].items()
            if id_ in changed_rows or row.version != old_rows[id_].version
        }
    )

    if not (was or now or figures_moved or edit.is_creation or edit.changed_extras):
        return False
    if standings_moved and "session" in was and _only_the_scale_moved(before, edit.results):
        figures_moved = bool(stale_rows(before, due))
    was_public = before.session.published_at is not None and not edit.is_creation
    edit.change = Change.objects.create(
        session=edit.session,
        revision=revision,
        user=edit.user,
        summary=edit.summary,
        undoes=edit.undoes,
        # A creation cannot be undone, so a copy of the whole session would only take up room.
        before={} if edit.is_creation else was,
        after={} if edit.is_creation else now,
        is_correction=was_public and (figures_moved or "row" in was),
    )
    return True


def _only_the_scale_moved(before: Snapshot, results: Results) -> bool:
    """Awarding masterpoints afterwards corrects nobody's score."""
    facts = before.facts()
    rules = with_scale_of(facts.rules, results.facts.rules)
    if rules == facts.rules:
        return False
    return score_session(replace(facts, rules=rules)).standings == results.standings


def _check(snapshot: Snapshot) -> None:
    """What the database cannot check for itself. The engine refuses the rest."""
    records = snapshot.records
    sections, boards, pairs = records["section"], records["board"], records["pair"]
    if (
        any(pair.section_id not in sections for pair in pairs.values())
        or any(penalty.pair_id not in pairs for penalty in records["penalty"].values())
        or any(
            row.board_id not in boards or row.ns_id not in pairs or row.ew_id not in pairs
            for row in records["row"].values()
        )
    ):
        raise Refusal("That names a section, board or pair that is not in this session.")
