"""The mark that a session's file has been sent. Nothing is sent from here."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from scoring.bridge.refusal import Refusal
from scoring.models import Club, SentFile
from scoring.models.locks import lock_club
from scoring.queries.national.sending import Sending, sendings_of


@transaction.atomic
def mark_sent(club: Club, session_id: int, downloaded: str, mark_seen: str) -> Sending:
    """`downloaded` is the digest of the file that was sent, which may be out of date already."""
    sending = _as_seen(club, session_id, mark_seen)
    if not downloaded:
        raise Refusal(f"Download the file for {sending.session} here first, and send that one.")
    if sending.sent and sending.sent.digest == downloaded:
        raise Refusal(
            f"The file that you last downloaded for {sending.session} is already marked as sent. "
            "Download it again, and send the new one."
        )
    basis = sending.basis if downloaded == sending.digest else ""
    values = {"marked_at": timezone.now(), "digest": downloaded, "basis": basis}
    sending.sent, _ = SentFile.objects.update_or_create(session=sending.session, defaults=values)
    return sending


@transaction.atomic
def take_mark_back(club: Club, session_id: int, mark_seen: str) -> Sending:
    sending = _as_seen(club, session_id, mark_seen)
    if not sending.sent:
        raise Refusal(f"{sending.session} is not marked as sent.")
    sending.sent.delete()
    return sending


@contextmanager
def keeping_marks(club: Club) -> Iterator[None]:
    """Around an erasure. A file sent again without the person would take their awards away."""
    done = {each.session.pk: each for each in sendings_of(club) if each.is_done}
    yield
    for now in sendings_of(club):
        was = done.get(now.session.pk)
        if was and was.basis != now.basis and was.session.revision == now.session.revision:
            mark = SentFile.objects.filter(session=now.session, digest=was.digest)
            mark.update(digest=now.digest, basis=now.basis)


def _as_seen(club: Club, session_id: int, mark_seen: str) -> Sending:
    lock_club(club.pk)
    if not (found := session_id and sendings_of(club, session_id)):
        raise Refusal("Nothing was changed, because that session is no longer listed here.")
    sending = found[0]
    if (sending.sent.digest if sending.sent else "") != mark_seen:
        raise Refusal(
            f"Nothing was changed, because the mark on {sending.session} changed while you had "
            "the page open."
        )
    return sending
