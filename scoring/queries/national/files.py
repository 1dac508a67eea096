"""A session as a file, with what its club tells the national body."""

import hashlib
import re

from scoring.bridge.results import Results
from scoring.formats import usebio
from scoring.formats.contents import Written
from scoring.formats.usebio.sender import Sender
from scoring.formats.writing import EXPORTS
from scoring.models import Club, ClubSession

# Clear of the numbers that the club's last program gave its events.
_FIRST_EVENT_ID = 1_000_000
# An upgrade, a new secretary or fresh handicaps are no reason to send a year's results again.
_NOT_RESULTS = re.compile(
    rb"\s*(<!--.*?-->|<(PROGRAM_VERSION|CONTACT|HANDICAP)>.*?</\2>)", re.DOTALL
)


def file_of(session: ClubSession, results: Results, kind: str, *, for_staff: bool) -> Written:
    club = session.club
    if kind != "usebio":
        return EXPORTS[kind].write(results, club.name)
    return usebio.write(results, club.name, sender_of(session, with_contact=for_staff))


def sender_of(session: ClubSession, *, with_contact: bool) -> Sender:
    club = session.club
    if not club.national_body:
        return Sender()
    contact = club.contact_name, club.contact_phone, club.contact_email
    return Sender(
        club.national_number,
        club.country,
        contact if with_contact else ("", "", ""),
        club.national_body == Club.Body.ABF,
        str(_FIRST_EVENT_ID + session.pk),
    )


def digest_of(written: Written) -> str:
    return hashlib.sha256(_NOT_RESULTS.sub(b"", written.data)).hexdigest()
