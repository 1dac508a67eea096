"""Whether a table's state can have changed, in plain SQL, since every phone asks all night.

A session's revisions move with every table's saves. So when they have moved, a second query asks
whether any of that concerns this table.
"""

import datetime
from typing import Any, NamedTuple

from django.db import connections

from scoring.models import Play

HEARD_EVERY = datetime.timedelta(seconds=30)

_REVISIONS = """
    SELECT t.id, s.id, s.revision, p.revision, c.revision,
        CASE WHEN t.heard_at > %s THEN false ELSE
            EXISTS (SELECT 1 FROM scoring_joining WHERE table_id = t.id)
            OR EXISTS (SELECT 1 FROM scoring_entry WHERE table_id = t.id) END
    FROM scoring_tablecard card
    JOIN scoring_livetable t ON t.card_id = card.id
    JOIN scoring_clubsession s ON s.id = t.session_id
    JOIN scoring_play p ON p.session_id = s.id
    JOIN scoring_club c ON c.id = s.club_id
    WHERE card.code = %s
        AND s.live_since IS NOT NULL AND s.published_at IS NULL AND s.deleted_at IS NULL
    ORDER BY t.id DESC LIMIT 1
"""
_PLAY = ", ".join(f"p.{f.column}" for f in Play._meta.concrete_fields if f.name != "revision")
# Saving a line is the one change that leaves every other table as it was.
_MARKS = f"""
    SELECT EXISTS (SELECT 1 FROM scoring_change
            WHERE session_id = t.session_id AND revision > %s AND action <> 'line.save'),
        (SELECT count(*) || ' ' || sum(line.id) || ' ' || sum(line.version)
            FROM scoring_section room
            JOIN scoring_round turn ON turn.section_id = room.id
            JOIN scoring_meeting meeting ON meeting.round_id = turn.id
            JOIN scoring_travellerrow line ON line.meeting_id = meeting.id
            WHERE room.session_id = t.session_id AND room.letter = t.section
                AND meeting."table" = t.number),
        (SELECT count(*) || ' ' || sum(CASE state WHEN 'held' THEN id ELSE 0 END)
                || ' ' || sum(CASE state WHEN 'clashed' THEN id ELSE 0 END)
            FROM scoring_entry WHERE table_id = t.id),
        (SELECT count(*) FROM scoring_joining WHERE table_id = t.id),
        (SELECT max(reason || ' ' || coalesce(round, 0) || ' ' || coalesce(board, 0))
            FROM scoring_call WHERE table_id = t.id AND answered_at IS NULL),
        {_PLAY}
    FROM scoring_livetable t JOIN scoring_play p ON p.session_id = t.session_id WHERE t.id = %s
"""


class Revisions(NamedTuple):
    table_id: int
    session_id: int
    session: int
    play: int
    club: int


class Marks(NamedTuple):
    has_repair: bool  # any change since the given revision but the saving of a line
    own: tuple[Any, ...]  # differs if the table's lines, entries, devices, call or clock do


def revisions_at(code: str, now: datetime.datetime) -> tuple[Revisions, bool] | None:
    """None unless the code is a live table's. With them, whether its `heard_at` is due."""
    database = connections["default"]
    with database.cursor() as cursor:
        cursor.execute(
            _REVISIONS, [database.ops.adapt_datetimefield_value(now - HEARD_EVERY), code]
        )
        found = cursor.fetchone()
    return (Revisions(*found[:-1]), bool(found[-1])) if found else None


def marks_of(table_id: int, since: int) -> Marks:
    with connections["default"].cursor() as cursor:
        cursor.execute(_MARKS, [since, table_id])
        has_repair, *own = cursor.fetchone() or (True,)
    return Marks(bool(has_repair), tuple(own))
