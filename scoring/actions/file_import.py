"""Taking in one results file, from the browser or the command line."""

import hashlib
import zlib
from dataclasses import dataclass, field
from enum import StrEnum

from django.db import transaction

from scoring.actions.importing import import_session
from scoring.actions.later_copy import take_later_copy
from scoring.actions.players import Roll
from scoring.actions.sessions import publish as publish_session
from scoring.bridge.facts import SessionFacts
from scoring.bridge.refusal import Refusal
from scoring.formats.reading import Choices, Reading, read_session
from scoring.models import Club, ClubSession, Upload, User
from scoring.queries.results import results_of


class Done(StrEnum):
    CREATED = "created"
    UPDATED = "updated"
    NOTHING = "nothing"  # the same file is here already


@dataclass(frozen=True)
class Imported:
    session: ClubSession
    done: Done
    words: str
    notes: list[str] = field(default_factory=list)
    new_players: list[str] = field(default_factory=list)


def new_upload(club: Club, name: str, data: bytes) -> Upload:
    tidy = "".join(letter for letter in name if letter.isprintable())[-255:]
    digest = hashlib.sha256(data).hexdigest()
    return Upload(club=club, name=tidy, packed=zlib.compress(data), digest=digest)


@transaction.atomic
def import_file(
    upload: Upload,
    user: User | None,
    reading: Reading,
    *,
    publish: bool = False,
    as_new_session: bool = False,
) -> Imported:
    """Whole or not at all. The file is kept with its session, unless it is here already."""
    # Two people importing one file at once must not both find that it is new.
    club = Club.objects.select_for_update().get(pk=upload.club_id)
    kept = club.uploads.filter(session__isnull=False, session__deleted_at=None).order_by("-pk")
    if (same := kept.filter(digest=upload.digest).first()) and same.session:
        return Imported(
            same.session, Done.NOTHING, f"This file is here already, as {same.session}."
        )
    if not reading.facts.lines:
        raise Refusal("It holds deals and no results. Attach it to a session as a hand record.")

    roll = Roll(club)
    earlier = kept.filter(identity=reading.identity).exclude(identity="").first()
    if earlier and (session := earlier.session) and not as_new_session:
        taken, notes = take_later_copy(session, user, _facts_in(earlier), reading, roll)
        done, words = Done.UPDATED, f"A later copy: it updates {taken} of the results in {session}."
        if publish:
            publish_session(session, user)
    else:
        notes = _twins(club, reading.facts)
        session = import_session(
            club, user, reading.facts, publish=publish, movements=reading.movements, roll=roll
        )
        done, words = Done.CREATED, f"A new session: {session}."

    proof = reading.proof
    upload.session, upload.identity = session, reading.identity
    upload.report = {"proof": proof.summary, "differences": proof.differences} if proof else {}
    upload.save()
    return Imported(
        session, done, words, notes + roll.notes, [player.name for player in roll.added]
    )


def _facts_in(upload: Upload) -> SessionFacts | None:
    if not upload.packed or not upload.session:
        return None
    return read_session(upload.data, upload.name, Choices(date=upload.session.date)).facts


def _twins(club: Club, facts: SessionFacts) -> list[str]:
    """Another program's file of the same night has other bytes, and the same scores."""

    def scores(session: SessionFacts) -> list[tuple[int, int]]:
        return sorted(
            (line.board, line.result.score) for line in session.lines if line.result.score
        )

    return [
        f"{other} is here already, with the same scores."
        for other in club.sessions.filter(date__in=[facts.date], deleted_at=None)[:10]
        if scores(results_of(other).facts) == scores(facts)
    ]
