"""Writing a new session in pieces, all but its players, with the slow work done between them."""

from dataclasses import dataclass

from scoring.actions.batch.nights import Night
from scoring.actions.importing import IMPORTED, new_row, new_session, store_unnamed_pairs
from scoring.actions.sections import store_boards
from scoring.bridge.engine import score_session
from scoring.bridge.facts import PairKey
from scoring.models import Change, Club, ClubSession, HandRecord, Upload, User
from scoring.models.snapshot import Snapshot
from scoring.models.staging import Turns, in_chunks, insert_rows, unrecorded
from scoring.models.stored_results import (
    points_due,
    stale_rows,
    stale_standings,
    store_points,
    store_standings,
)

FIRST_REVISION = 1


@dataclass(frozen=True)
class Written:
    session: ClubSession
    pair_ids: dict[PairKey, int]


def write_night(
    turns: Turns, club: Club, user: User | None, night: Night, uploads: list[Upload], publish: bool
) -> Written:
    """Into a stand-in club, or into the real one inside a transaction."""
    facts = night.facts
    session = new_session(club, facts, publish=publish and night.has_scores)
    session.revision = FIRST_REVISION
    with unrecorded(session):
        with turns.turn():
            session.save()
            boards = store_boards(session, facts.boards)
            HandRecord.objects.bulk_create(HandRecord.of(session, deal) for deal in facts.deals)
            Change.objects.create(
                session=session,
                revision=FIRST_REVISION,
                user=user,
                summary=IMPORTED,
                action="session.import",
                before={},
                after={},
            )
            for upload in uploads:
                upload.club, upload.session = club, session
                upload.save()
        with turns.turn():
            pairs = store_unnamed_pairs(session, facts, night.movements)
    for lines in in_chunks(facts.lines):
        rows = [new_row(line, boards[line.board], pairs) for line in lines]
        for row in rows:
            row.version = FIRST_REVISION
        insert_rows(turns, rows)
    _score(turns, session)
    return Written(session, {key: pair.pk for key, pair in pairs.items()})


def _score(turns: Turns, session: ClubSession) -> None:
    """From what was stored, as the write path does."""
    snapshot = Snapshot.of(session.pk)
    results = score_session(snapshot.facts())
    standings = stale_standings(snapshot, results)
    for points in in_chunks(stale_rows(snapshot, points_due(results))):
        with turns.turn():
            store_points(points)
    with turns.turn():
        store_standings(standings)
