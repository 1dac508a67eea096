"""Talking to the mail server, and saying what went wrong."""

import smtplib
from contextlib import suppress
from email.header import Header
from email.policy import compat32
from email.utils import parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import EmailMultiAlternatives, get_connection

from scoring.models import Mail

ERROR_LENGTH = 300


class NotSent(Exception):
    """It may go later."""


class Unreachable(NotSent):
    """Nor would any other message go just now."""


class Rejected(NotSent):
    """Trying again would not help."""


class _Message(EmailMultiAlternatives):
    def message(self) -> Any:
        """A folded List-Unsubscribe is missed by some mail programs."""
        message = super().message()
        message.policy = compat32.clone(max_line_length=998)
        return message


class Connection:
    """Opened for the first message, and again after any failure."""

    def __init__(self) -> None:
        self._backend = get_connection()

    def send(self, mail: Mail) -> None:
        try:
            self._backend.open()
        except (OSError, UnicodeError) as error:
            self.close()
            raise Unreachable(_in_words(error)) from error
        try:
            self._backend.send_messages([_message(mail)])
        except ValueError as error:
            raise Rejected("That address cannot be written in an e-mail.") from error
        except OSError as error:
            self.close()
            # A sender that is refused is a fault in the settings, which can be put right.
            is_final = _reply(error)[0] >= 500 and type(error) is not smtplib.SMTPSenderRefused
            raise (Rejected if is_final else NotSent)(_in_words(error)) from error

    def close(self) -> None:
        with suppress(OSError):
            self._backend.close()


def _message(mail: Mail) -> EmailMultiAlternatives:
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2] or "localhost"
    headers = {
        # The same at every try, so that a mailbox can drop a second copy.
        "Message-ID": f"<{mail.pk}.{mail.queued_at:%Y%m%d%H%M%S%f}@{domain}>",
        "Auto-Submitted": "auto-generated",
    }
    if mail.unsubscribe_url:
        headers["List-Unsubscribe"] = f"<{mail.unsubscribe_url}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    subject = " ".join(mail.subject.split())
    if "=?" in subject:  # or a mail program would decode it
        subject = " ".join(Header(subject, "utf-8").encode().split())
    message = _Message(subject, mail.text, to=[mail.to], headers=headers)
    if mail.html:
        message.attach_alternative(mail.html, "text/html")
    return message


def _reply(error: Exception) -> tuple[int, bytes | str]:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return next(iter(error.recipients.values()))
    if isinstance(error, smtplib.SMTPResponseException):
        return error.smtp_code, error.smtp_error
    return 0, ""


def _in_words(error: Exception) -> str:
    code, reply = _reply(error)
    if code:
        refused = {
            smtplib.SMTPAuthenticationError: "the name and password",
            smtplib.SMTPSenderRefused: "the sender",
            smtplib.SMTPRecipientsRefused: "the address",
            smtplib.SMTPDataError: "the message",
        }.get(type(error), "the connection")
        said = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
        words = f"The mail server refused {refused}: {code} {said}"
    elif isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError):
        words = "The mail server did not answer in time."
    else:
        words = f"The mail server could not be reached: {getattr(error, 'strerror', '') or error}"
    return "".join(each if each.isprintable() else " " for each in words[:ERROR_LENGTH])
