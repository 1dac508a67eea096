"""Taking in one results file that has been read already: a batch of one."""

from dataclasses import dataclass, field
from enum import StrEnum

from scoring.actions.batch.plan import Act, Plan
from scoring.actions.batch.sources import Content, IfHere, Options, Source, new_upload
from scoring.actions.batch.storing import import_batch
from scoring.bridge.refusal import Refusal
from scoring.formats.reading import Reading
from scoring.models import Club, ClubSession, Upload, User

__all__ = ["Done", "Imported", "import_file", "new_upload"]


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


def import_file(
    upload: Upload,
    user: User | None,
    reading: Reading,
    *,
    publish: bool = False,
    as_new_session: bool = False,
) -> Imported:
    """Whole or not at all. The file is kept with its session, unless it is here already."""
    if reading.is_hand_record:
        raise Refusal("It holds deals and no results. Attach it to a session as a hand record.")
    options = Options(if_here=IfHere.NEW if as_new_session else IfHere.COPIES_ONLY)
    given = Upload(name=upload.name, packed=upload.packed, digest=upload.digest)
    source = Source(given, Content((reading,)), options)

    def planner(club: Club) -> Plan:
        plan = Plan(club, [source])
        if plan.refusals:
            raise Refusal(plan.refusals[source])
        return plan

    plan = import_batch(upload.club, planner, user, publish=publish)
    (step,) = plan.steps
    assert step.night is not None
    if step.kept:
        Upload.objects.filter(pk=upload.pk or 0, session=None).delete()
        upload.pk = step.night.session.uploads.filter(digest=upload.digest).latest("pk").pk
        upload.refresh_from_db()
        upload._state.adding = False
    done = {Act.CREATE: Done.CREATED, Act.UPDATE: Done.UPDATED}.get(step.act, Done.NOTHING)
    return Imported(
        step.night.session, done, step.words, step.notes + step.guesses, step.new_players
    )
