"""Other sessions that hold the same night's play."""

from scoring.bridge.same_night import Likes
from scoring.models import ClubSession, Upload
from scoring.queries.results import results_of

MOST_COMPARED = 20  # sessions of one day, latest first


def twins_of(session: ClubSession) -> list[ClubSession]:
    """Those from the same file, or of the same day with much the same results. None is deleted."""
    others = session.club.sessions.filter(deleted_at=None).exclude(pk=session.pk).order_by("-pk")
    ids = set()
    for digest, part, identity in session.uploads.values_list("digest", "part", "identity"):
        match = {"identity": identity} if identity else {"digest": digest, "part": part}
        ids |= {
            *Upload.objects.filter(club=session.club_id, **match).values_list("session", flat=True)
        }
    own_files = session.uploads.values("digest")  # whose other parts are other events
    same_day = others.filter(date=session.date).exclude(uploads__digest__in=own_files)
    if compared := list(same_day[:MOST_COMPARED]):
        likes = _likes(session)
        ids |= {other.pk for other in compared if likes.likeness(_likes(other))}
    return list(others.filter(pk__in=ids - {None}))


def _likes(session: ClubSession) -> Likes:
    return Likes.of(results_of(session, for_staff=True).facts)
