"""Files that wait at their preview: results, hand records and members lists."""

import datetime
import re
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from typing import Any

from django.db import transaction
from django.utils import timezone

from scoring.actions.file_import import Done, import_file, new_upload
from scoring.actions.hand_records import attach_deals
from scoring.actions.players import Roll, import_members
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Method
from scoring.formats.members import read_members
from scoring.formats.numbering import Numbering
from scoring.formats.reading import MAX_FILE_BYTES, Choices, Reading, is_members_list, read_session
from scoring.models import Club, ClubSession, Upload, User
from scoring.models.locks import lock_club
from scoring.queries.sheets import Sheets

LONGEST_WAIT = datetime.timedelta(days=7)
LEADERS_SHOWN = 3


class Kind(StrEnum):
    RESULTS = "results"
    DEALS = "deals"
    MEMBERS = "members"


@dataclass
class Report:
    """What importing a file would do, or has done."""

    kind: str = Kind.RESULTS
    options: dict[str, Any] = field(default_factory=dict)  # the scorer's answers
    refusal: str = ""
    date: str = ""  # of a session. Older ones go in first, since handicaps come from them
    is_repeat: bool = False
    is_update: bool = False
    words: str = ""
    details: str = ""
    leaders: list[tuple[str, str, str]] = field(default_factory=list)
    proof: str = ""
    differences: tuple[str, ...] = ()
    warnings: list[str] = field(default_factory=list)
    new_players: list[str] = field(default_factory=list)

    @property
    def is_ready(self) -> bool:
        return not (self.refusal or self.is_repeat)


def receive(club: Club, name: str, data: bytes) -> Upload:
    waiting = club.uploads.filter(session=None)
    too_big = len(data) > MAX_FILE_BYTES
    upload = new_upload(club, name, b"" if too_big else data)
    if too_big:
        upload.report = asdict(Report(refusal="The file is over the limit of 20 MB."))
        upload.save()
        return upload
    waiting.filter(digest=upload.digest).delete()
    waiting.filter(uploaded_at__lt=timezone.now() - LONGEST_WAIT).delete()
    return preview_upload(upload, {})


def preview_upload(upload: Upload, options: dict[str, Any]) -> Upload:
    """Imports it for real and rolls that back, so that the preview cannot be wrong."""
    report, trial = Report(options=options), _unsaved_copy(upload)
    try:
        contents = _read(trial, report)  # before the transaction, which holds up other saves
        with transaction.atomic():
            lock_club(upload.club_id)
            _take_in(trial, None, contents, report, publish=False)
            transaction.set_rollback(True)
    except Refusal as refusal:
        report.refusal = _for_the_page(str(refusal).removeprefix(f"{upload.name}: "))
    report.warnings = list(map(_for_the_page, report.warnings))
    upload.report = asdict(report)
    upload.save()
    return upload


def _for_the_page(message: str) -> str:
    """The readers name the command's flags, and the page has options in their place."""
    flag = (
        r"(?:give(?: one with)?|Give one with) --(date|numbering|method)(?: apart| shared| butler)?"
    )
    return re.sub(flag, r"choose the \1 under “Details and options”", message)


def _unsaved_copy(upload: Upload) -> Upload:
    return Upload(club=upload.club, name=upload.name, packed=upload.packed, digest=upload.digest)


def import_upload(upload: Upload, user: User | None, *, publish: bool) -> ClubSession | None:
    """Returns the session that it made or changed, if any."""
    report = Report(options=upload.report["options"])
    contents = _read(upload, report)
    with transaction.atomic():
        lock_club(upload.club_id)
        if not Upload.objects.filter(pk=upload.pk, session=None).delete()[0]:
            return None  # somebody else has just imported or discarded it
        return _take_in(_unsaved_copy(upload), user, contents, report, publish=publish)


def _read(upload: Upload, report: Report) -> Any:
    data, options = upload.data, report.options
    if is_members_list(data):
        report.kind = Kind.MEMBERS
        people, warnings = read_members(data, upload.name)
        report.warnings += warnings
        return people
    choices = Choices(
        preset=options.get("preset") or None,
        method=Method(options["method"]) if options.get("method") else None,
        winners=int(options["winners"]) if options.get("winners") else None,
        numbering=Numbering(options["numbering"]) if options.get("numbering") else None,
        date=datetime.date.fromisoformat(options["date"]) if options.get("date") else None,
        base=upload.club.rules,
    )
    reading = read_session(data, upload.name, choices)
    report.kind = Kind.DEALS if reading.is_hand_record else Kind.RESULTS
    report.warnings += reading.warnings
    return replace(
        reading, facts=replace(reading.facts, title=options.get("title") or reading.facts.title)
    )


def _take_in(
    upload: Upload, user: User | None, contents: Any, report: Report, *, publish: bool
) -> ClubSession | None:
    if report.kind == Kind.DEALS:
        return _take_deals(upload.club, user, contents, report)
    if report.kind == Kind.RESULTS:
        return _take_results(upload, user, contents, report, publish)
    roll = Roll(upload.club)
    import_members(roll, contents)
    report.words = f"A members list of {len(contents)}, of whom {len(roll.added)} are new."
    report.warnings += roll.notes
    report.new_players = [player.name for player in roll.added]
    return None


def _take_deals(club: Club, user: User | None, reading: Reading, report: Report) -> ClubSession:
    sessions, chosen = club.sessions.filter(deleted_at=None), report.options.get("session")
    count = len(reading.facts.deals)
    fitting = list(
        sessions.filter(pk=chosen) if chosen else sessions.filter(date__in=[reading.facts.date])
    )
    if len(fitting) != 1:
        raise Refusal(
            f"This is a hand record of {count} deals. Choose the session that played them."
        )
    (session,) = fitting
    report.words = f"A hand record of {count} deals, for {session}."
    if session.hand_records.exists():
        report.warnings.append("It replaces the deals that the session has now.")
    attach_deals(session, user, reading.facts.deals)
    return session


def _take_results(
    upload: Upload, user: User | None, reading: Reading, report: Report, publish: bool
) -> ClubSession:
    as_new = bool(report.options.get("as_new_session"))
    imported = import_file(upload, user, reading, publish=publish, as_new_session=as_new)
    report.words, report.new_players = imported.words, imported.new_players
    report.is_repeat, report.is_update = (
        imported.done is Done.NOTHING,
        imported.done is Done.UPDATED,
    )
    if report.is_repeat:
        report.warnings = []
        return imported.session
    report.warnings += imported.notes
    report.date = str(imported.session.date)
    if reading.proof:
        report.proof, report.differences = reading.proof.summary, reading.proof.differences
    sheets = Sheets(imported.session)
    report.details = (
        f"{reading.format_name}: {len(sheets.pairs)} pairs, {len(sheets.played_boards)} boards, "
        f"{len(sheets.results.lines)} results. {sheets.rules.words}."
    )
    report.leaders = [
        (
            f"{ranking.title} {pair.standing.place_words}".strip(),
            pair.names,
            sheets.score_words(pair),
        )
        for ranking in sheets.ranking
        for pair in ranking.pairs[:LEADERS_SHOWN]
    ]
    return imported.session
