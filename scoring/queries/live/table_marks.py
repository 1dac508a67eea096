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
    SELECT t.id, s.revision, p.revision, c.revision,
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
_MEETINGS = """
    scoring_section room
    JOIN scoring_round turn
        ON turn.section_id = room.id AND room.session_id = t.session_id AND room.letter = t.section
    JOIN scoring_meeting meeting ON meeting.round_id = turn.id AND meeting."table" = t.number
"""
_LINES = f"{_MEETINGS} JOIN scoring_travellerrow line ON line.meeting_id = meeting.id"
# Saving a line and naming a pair are the changes that leave other tables as they were. A name
# in a team, or an individual's, is not in the pair's own record, and so counts as a repair.
_MARKS = f"""
    SELECT EXISTS (SELECT 1 FROM scoring_change WHERE session_id = t.session_id
            AND revision > %s AND action <> 'line.save' AND (action <> 'pair.name'
                OR EXISTS (SELECT 1 FROM scoring_entrant WHERE session_id = t.session_id))),
        (SELECT LISTED(pair.id || ' ' || coalesce(first_player_id, 0)
                || ' ' || coalesce(second_player_id, 0), ',')
            FROM {_MEETINGS} JOIN scoring_pair pair ON pair.id IN (meeting.ns_id, meeting.ew_id)),
        (SELECT LISTED(line.id || ' ' || line.ns_id || ' ' || line.ew_id, ',') FROM {_LINES}),
        (SELECT sum(line.version) FROM {_LINES}),
        (SELECT count(*) || ' ' || sum(CASE state WHEN 'held' THEN id ELSE 0 END)
                || ' ' || sum(CASE state WHEN 'clashed' THEN id ELSE 0 END)
            FROM scoring_entry WHERE table_id = t.id),
        (SELECT count(*) FROM scoring_joining WHERE table_id = t.id),
        (SELECT max(reason || ' ' || coalesce(round, 0) || ' ' || coalesce(board, 0))
            FROM scoring_call WHERE table_id = t.id AND answered_at IS NULL),
        {_PLAY}
    FROM scoring_livetable t JOIN scoring_play p ON p.session_id = t.session_id WHERE t.id = %s
"""
_MARKS_ON = {
    "sqlite": _MARKS.replace("LISTED", "group_concat"),
    "postgresql": _MARKS.replace("LISTED", "string_agg"),
}


class Revisions(NamedTuple):
    table_id: int
    session: int
    play: int
    club: int

    def follow(self, earlier: "Revisions") -> bool:
        """Whether the marks can tell all that has changed in between."""
        is_same = (self.table_id, self.club) == (earlier.table_id, earlier.club)
        return is_same and self.session >= earlier.session


class Marks(NamedTuple):
    has_repair: bool  # a change since the given revision that may concern any table
    plan: tuple[Any, ...]  # differs if the table's players do, or who is on its lines
    progress: tuple[Any, ...]  # or its results, entries, devices, call or clock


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
    database = connections["default"]
    with database.cursor() as cursor:
        cursor.execute(_MARKS_ON[database.vendor], [since, table_id])
        found = cursor.fetchone() or (True,)
    # The database lists them in any order.
    plan = tuple(",".join(sorted((listed or "").split(","))) for listed in found[1:3])
    return Marks(bool(found[0]), plan, found[3:])
