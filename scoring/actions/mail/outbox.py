"""Putting mail in the outbox, and taking it out. Nothing here talks to a mail server."""

from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from scoring.models import Club, Mail, Player

LIFETIME = timedelta(days=3)
KEPT_FOR = timedelta(days=30)  # once it has been sent or has failed
UNFINISHED = (Mail.State.WAITING, Mail.State.SENDING)
_AT_REST = (Mail.State.WAITING, Mail.State.FAILED)


def mail_is_set_up() -> bool:
    return bool(settings.EMAIL_HOST)


def queue_mail(
    club: Club | None,
    to: str,
    subject: str,
    text: str,
    *,
    html: str = "",
    player: Player | None = None,
    unsubscribe_url: str = "",
    lifetime: timedelta = LIFETIME,
) -> Mail | None:
    """In the caller's transaction, so a rollback sends nothing. None if mail is not set up.

    The club's directors see the address and subject, never the body. It goes with its `player`
    when they are erased, and is given up once its `lifetime` is over.
    """
    if not mail_is_set_up():
        return None
    return Mail.objects.create(
        club=club,
        player=player,
        to=to,
        subject=subject,
        text=text,
        html=html,
        unsubscribe_url=unsubscribe_url,
        expires_at=timezone.now() + lifetime,
    )


def give_up(mail: QuerySet[Mail], error: str) -> None:
    mail.update(state=Mail.State.FAILED, error=error, due_at=timezone.now() + KEPT_FOR)


def hold_restored_mail() -> None:
    reason = "It came back with a backup, and may have been sent since that was made."
    give_up(Mail.objects.filter(state__in=UNFINISHED), reason)


def retry_mail(mail: QuerySet[Mail]) -> int:
    now = timezone.now()
    return mail.filter(state__in=_AT_REST).update(
        state=Mail.State.WAITING, attempts=0, error="", due_at=now, expires_at=now + LIFETIME
    )


def discard_mail(mail: QuerySet[Mail]) -> int:
    return mail.filter(state__in=_AT_REST).delete()[0]
