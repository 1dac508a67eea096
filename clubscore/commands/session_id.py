"""Which session a command's ID means. Import this only once the database is open."""

from scoring.bridge.refusal import Refusal
from scoring.models import ClubSession


def chosen_session(session_id: int) -> ClubSession:
    stored = ClubSession.objects.filter(club__staging_at=None)
    session = stored.select_related("club").filter(pk=session_id).first()
    if session is None:
        raise Refusal(
            f"There is no session {session_id}. "
            "Give the number from its address: 12 for /sessions/12/."
        )
    if session.deleted_at:
        raise Refusal(f"Session {session_id} has been deleted. Restore it first.")
    return session
