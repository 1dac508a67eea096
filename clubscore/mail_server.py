"""CLUBSCORE_EMAIL_URL and CLUBSCORE_EMAIL_FROM: the mail server, and who mail is from."""

import os
import re
from email.utils import parseaddr
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from scoring.bridge.refusal import Refusal

_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
# It never repeats the value, which may hold a password.
_BAD_URL = (
    "CLUBSCORE_EMAIL_URL {}. It must be like smtp+tls://name:password@mail.example.org:587, "
    "with any / ? # [ ] or % in the name or password written as %2F %3F %23 %5B %5D or %25."
)


class MailServer(NamedTuple):
    scheme: str = ""
    host: str = ""
    port: int = 0
    user: str = ""
    password: str = ""
    sender: str = ""


def mail_server() -> MailServer:
    """With no host if mail is not set up."""
    given = os.environ.get("CLUBSCORE_EMAIL_URL", "").strip()
    if not given:
        return MailServer()
    try:
        url = urlsplit(given)
        port = url.port
    except ValueError:
        raise Refusal(_BAD_URL.format("has a host or port that cannot be read")) from None
    user, password = unquote(url.username or ""), unquote(url.password or "")
    faults = {
        "does not start with smtp://, smtp+tls:// or smtps://": url.scheme not in _PORTS,
        "names no host in plain letters": not re.fullmatch(r"[a-z0-9_.:-]+", url.hostname or ""),
        "has port 0": port == 0,
        "has something after the host and port": url.path.strip("/") or url.query or url.fragment,
        "has only one of a name and a password": bool(user) != bool(password),
        "has a name or password that is not in plain letters": not (user + password).isascii(),
    }
    for fault, is_found in faults.items():
        if is_found:
            raise Refusal(_BAD_URL.format(fault))
    host = url.hostname or ""
    return MailServer(url.scheme, host, port or _PORTS[url.scheme], user, password, _sender())


def _sender() -> str:
    given = os.environ.get("CLUBSCORE_EMAIL_FROM", "").strip()
    address = parseaddr(given)[1]
    if not (given.isprintable() and re.fullmatch(r"[\w.+'=-]+@[\w.-]+", address, re.ASCII)):
        state = f"is “{given}”" if given else "is not set, though CLUBSCORE_EMAIL_URL is"
        raise Refusal(
            f"CLUBSCORE_EMAIL_FROM {state}. It must be the address that mail comes from: "
            "results@example.org, or Riverside Bridge <results@example.org>"
        )
    return given
