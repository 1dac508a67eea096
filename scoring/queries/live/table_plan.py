"""The part of a table's state that no result changes. It is the slow part to read."""

from typing import Any

from scoring.models import Club, LiveTable, Pair, Section, TravellerRow
from scoring.queries.live.moves import Moves
from scoring.queries.live.schedule import ScheduledMeeting, table_schedule

Json = dict[str, Any]


def table_plan(table: LiveTable) -> Json:
    session = table.session
    sections = {each.letter: each for each in session.sections.all()}
    # The director may have removed the section since the table was given its card.
    section, has_sections = sections.get(table.section), len(sections) > 1
    return {
        "session": session.get_absolute_url(),
        "title": session.title,
        **club_json(session.club),
        "section": table.section,
        "has_sections": has_sections,
        "table": table.number,
        "rounds": _rounds(section, table.number, has_sections) if section else [],
    }


def club_json(club: Club) -> Json:
    return {
        "club": club.name,
        "asks_for_lead": club.asks_for_lead,
        "shows_other_results": club.shows_other_results,
    }


def names_of(pair: Pair) -> list[str]:
    return [each.public_name if each else "" for each in (pair.first_player, pair.second_player)]


def _rounds(section: Section, table: int, has_sections: bool) -> list[Json]:
    meetings = table_schedule(section, table)
    moves = Moves(section, {pair.pk for each in meetings for pair in each.pairs})
    return [_round(each, moves, has_sections) for each in meetings]


def _round(meeting: ScheduledMeeting, moves: Moves, has_sections: bool) -> Json:
    number, sides = meeting.round, {"ns": meeting.ns, "ew": meeting.ew}
    return {
        "round": number,
        **{side: pair and pair.key.label(has_sections) for side, pair in sides.items()},
        "sit_out": meeting.is_sit_out,
        "cancelled": meeting.is_cancelled,
        "names": {side: names_of(pair) if pair else ["", ""] for side, pair in sides.items()},
        "can_rename": {
            side: pair is not None and not moves.has_played_before(pair.pk, number)
            for side, pair in sides.items()
        },
        "next": {side: pair and moves.after(pair.pk, number) for side, pair in sides.items()},
        "boards": [_board(row, has_sections) for row in meeting.lines],
    }


def _board(row: TravellerRow, has_sections: bool) -> Json:
    facts = row.board.facts
    return {
        "number": facts.number,
        "dealer": facts.dealer.value,
        "vulnerable": facts.vulnerability.value,
        "ns": row.ns.key.label(has_sections),
        "ew": row.ew.key.label(has_sections),
    }
