from collections.abc import Iterable

from scoring.bridge.teams.contests import contests_of
from scoring.models import ClubSession, TravellerRow
from scoring.models.snapshot import Snapshot


def other_tables(session: ClubSession, rows: Iterable[TravellerRow]) -> list[TravellerRow]:
    """The lines with which these are compared in a teams match. At any other event, none."""
    if not session.rules.event.kind.has_teams:
        return []
    ids, others = {row.pk for row in rows}, set()
    for contest in contests_of(Snapshot.of(session.pk).facts()):
        for tables in contest.boards:
            if (both := {line.id for line in tables}) & ids:
                others |= both - ids
    return list(session.rows.filter(pk__in=others))
