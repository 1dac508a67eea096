"""What play at the tables has left for the check before publishing."""

from collections.abc import Iterator

from scoring.bridge.doubts import Doubt, Topic
from scoring.models import ClubSession, LiveTable, Play
from scoring.queries.live.entries import waiting_entries
from scoring.queries.live.progress import lines_words, room_of
from scoring.queries.live.watch import open_calls


def loose_ends(session: ClubSession, many_sections: bool) -> list[Doubt]:
    """One query for a session that was never live."""
    if (play := Play.objects.filter(session=session).first()) is None:
        return []
    return [
        *_waiting_results(session, many_sections),
        *_calls(session, many_sections),
        *_left_on_phones(session, play),
    ]


def _label(table: LiveTable, many_sections: bool) -> str:
    return f"{table.section * many_sections}{table.number}"


def _waiting_results(session: ClubSession, many_sections: bool) -> Iterator[Doubt]:
    for each in waiting_entries(session):
        entry, line = each.entry, each.line
        has = ""
        if line and not line.is_blank:
            has = f" The line has {line.ruling.words if line.ruling else line.result}."
        yield Doubt(
            Topic.WAITING,
            f"Board {entry.board}: table {_label(entry.table, many_sections)} sent {each.words}",
            f"{each.why}{has} What was sent does not count until you settle it.",
            f"entry {entry.key}",
            entry.board,
            entry.table.section,
        )


def _calls(session: ClubSession, many_sections: bool) -> Iterator[Doubt]:
    for call in open_calls(session):
        about = f" about board {call.board}" if call.board else ""
        yield Doubt(
            Topic.CALLS,
            f"Table {_label(call.table, many_sections)} called the director{about}",
            f"{call.get_reason_display()}. Nobody has marked it as answered.",
            f"at {int(call.made_at.timestamp())}",
            call.board,
            call.table.section,
        )


def _left_on_phones(session: ClubSession, play: Play) -> Iterator[Doubt]:
    """However lately it was heard: the phone there now may not be the one that took them."""
    for section in room_of(session).sections:
        for table in section.tables:
            lines = table.waiting_up_to(max(section.round, play.clock_round))
            if table.heard_at and lines:
                yield Doubt(
                    Topic.UNSENT,
                    f"Table {table.label}: nothing came for {lines_words(lines)}",
                    "A phone there was last heard at "
                    f"{table.heard_at.astimezone(session.club.zone):%H:%M}. "
                    "Open the page on that phone, with the network, or ask the players.",
                    board=lines[0].board,
                    section=table.section,
                )
