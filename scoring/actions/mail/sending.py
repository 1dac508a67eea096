"""Emptying the outbox. No transaction is open while the mail server is being waited for."""

import logging
from contextlib import closing
from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from scoring.actions.mail.outbox import KEPT_FOR, UNFINISHED, give_up, mail_is_set_up
from scoring.actions.mail.results import write_result
from scoring.actions.mail.smtp import Connection, NotSent, Rejected, Unreachable
from scoring.models import ClubSession, Mail
from scoring.queries.access import Sight, may_see
from scoring.queries.sheets import Sheets

logger = logging.getLogger(__name__)

CLAIMED_FOR = timedelta(minutes=10)  # longer than a timeout at every step of one message
MINUTES_BETWEEN_TRIES = (1, 2, 5, 15, 30, 60, 120, 240)


class _Withheld(NotSent):
    """It waits for something in the club, and is looked at every minute."""


def send_due_mail(site: str) -> None:
    """`site` is where links lead. With nothing due, this makes one read and takes no lock."""
    due = Mail.objects.filter(due_at__lte=timezone.now())
    if not due.exists():
        return
    due.exclude(state__in=UNFINISHED).delete()
    late = due.filter(expires_at__lte=timezone.now())
    for pk, error in list(late.values_list("pk", "error")):
        give_up(late.filter(pk=pk), f"It waited too long, and was given up. {error}".strip())
    if not mail_is_set_up():
        _put_off(due, "E-mail is no longer set up on this server.")
        return
    with closing(_Sender(site)) as sender:
        for pk in list(due.order_by("pk").values_list("pk", flat=True)):
            if mail := _claim(due, pk):
                try:
                    sender.deliver(mail)
                except Unreachable as error:
                    _put_off(due, str(error))  # one timeout does for them all
                    return


def _claim(due: QuerySet[Mail], pk: int) -> Mail | None:
    """Only one server can move it on. If that one dies, it falls due again."""
    if not due.filter(pk=pk).update(state=Mail.State.SENDING, due_at=timezone.now() + CLAIMED_FOR):
        return None
    return Mail.objects.select_related("club", "session__club").filter(pk=pk).first()


def _put_off(mail: QuerySet[Mail], error: str) -> None:
    for attempts in sorted(set(mail.values_list("attempts", flat=True)), reverse=True):
        minutes = MINUTES_BETWEEN_TRIES[min(attempts, len(MINUTES_BETWEEN_TRIES) - 1)]
        mail.filter(attempts=attempts).update(
            state=Mail.State.WAITING,
            error=error,
            attempts=F("attempts") + 1,
            due_at=timezone.now() + timedelta(minutes=minutes),
        )


class _Sender:
    def __init__(self, site: str) -> None:
        self._site, self._connection = site, Connection()
        self._sheets: dict[tuple[int, int, int], Sheets] = {}

    def close(self) -> None:
        self._connection.close()

    def deliver(self, mail: Mail) -> None:
        row = Mail.objects.filter(pk=mail.pk)  # which may be withdrawn at any moment
        try:
            if not self._prepare(mail):
                row.delete()
                return
            self._connection.send(mail)
        except _Withheld as reason:
            soon = timezone.now() + timedelta(minutes=1)
            row.update(state=Mail.State.WAITING, error=str(reason), due_at=soon)
        except Rejected as error:
            give_up(row, str(error))
        except NotSent as error:
            _put_off(row, str(error))
            if mail.club is None:  # so no director sees it
                logger.error("An e-mail could not be sent. %s", error)
            if isinstance(error, Unreachable):
                raise
        except Exception:  # one message must not hold up the rest
            logger.exception("An e-mail could not be written.")
            _put_off(row, "It could not be written. The server’s log says why.")
        else:
            blank = dict.fromkeys(["to", "subject", "text", "html", "unsubscribe_url", "error"], "")
            row.update(
                state=Mail.State.SENT, due_at=timezone.now() + KEPT_FOR, player=None, **blank
            )

    def _prepare(self, mail: Mail) -> bool:
        """False if it is no longer wanted."""
        if mail.club and mail.club.staging_at:  # it is being deleted
            return False
        if (session := mail.session) is None:
            return True
        if session.deleted_at or not session.is_published:
            return False
        if not may_see(session, None, Sight.RESULTS):
            raise _Withheld("It waits until another session has finished playing these boards.")
        if not self._site:
            raise _Withheld("Its links need this site’s address, which is set by CLUBSCORE_URL.")
        return write_result(mail, self._sheets_of(session), self._site)

    def _sheets_of(self, session: ClubSession) -> Sheets:
        key = session.pk, session.revision, session.club.revision
        if key not in self._sheets:
            self._sheets = {key: Sheets(session)}
        return self._sheets[key]
