"""Scoring a stored session again, as is needed after an upgrade that changes the engine."""

from scoring.bridge.engine import score_session
from scoring.models import ClubSession, editing
from scoring.models.snapshot import Snapshot
from scoring.models.stored_results import points_due, stale_rows, stale_standings
from scoring.queries.results import one_moment


def is_stale(session: ClubSession) -> bool:
    """Whether any stored figure differs from the engine's. It writes nothing and takes no lock."""
    with one_moment():
        snapshot = Snapshot.of(session.pk)
        if not snapshot.records["session"]:
            return False  # deleted meanwhile
        results = score_session(snapshot.facts())
        return bool(stale_rows(snapshot, points_due(results)) or stale_standings(snapshot, results))


def rescore(session: ClubSession) -> None:
    with editing(session, None, "Scored the session again", "session.rescore"):
        pass  # the write path rescores on its way out
