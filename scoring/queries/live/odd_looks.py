"""For the director: signs that somebody may have used a table's code to see a board early."""

import datetime
from collections.abc import Iterator
from typing import NamedTuple

from scoring.bridge.grouped import grouped
from scoring.bridge.movements.movement import numbered
from scoring.models import ClubSession, Entry, Joining, LiveTable
from scoring.models.change import Source

# A slip is put right at once. A made-up result stands for as long as the board takes to play.
TIME_TO_PLAY = datetime.timedelta(minutes=3)


class OddLook(NamedTuple):
    table: LiveTable
    round: int
    at: datetime.datetime
    words: str


def odd_looks(session: ClubSession) -> list[OddLook]:
    """Oldest first. Each has an innocent reading too, so none is refused."""
    joinings = Joining.objects.filter(table__session=session).select_related("table")
    joined = list(joinings.order_by("joined_at", "pk"))
    found = [*_at_two_tables(joined), *_after_results(joined), *_changed_later(session)]
    found += _sent_twice(session)
    return sorted(found, key=lambda each: each.at)


def _at_two_tables(joinings: list[Joining]) -> Iterator[OddLook]:
    for first, *others in grouped(joinings, lambda each: (each.device, each.round)).values():
        for each in others:
            is_near = first.table.section == each.table.section
            where = f"{'' if is_near else first.table.section}{first.table.number}"
            words = f"A phone joined that had been at table {where} in the same round."
            yield OddLook(each.table, each.round, each.joined_at, words)


def _after_results(joinings: list[Joining]) -> Iterator[OddLook]:
    for _, *others in grouped(joinings, lambda each: (each.table.pk, each.round)).values():
        for each in others:
            if each.boards_entered and not each.is_for_late_play:
                boards = numbered("board", sorted(each.boards_entered))
                words = f"Another phone joined late, and could see {boards}."
                yield OddLook(each.table, each.round, each.joined_at, words)


def _changed_later(session: ClubSession) -> Iterator[OddLook]:
    saved = Entry.objects.filter(
        table__session=session, state=Entry.State.SAVED, source=Source.PHONE
    )
    corrections = list(saved.exclude(replaces="").select_related("table"))
    earlier = saved.filter(key__in={each.replaces for each in corrections})
    times = {
        (table, key): at for table, key, at in earlier.values_list("table", "key", "received_at")
    }
    for each in corrections:
        stood = each.received_at - times.get((each.table.pk, each.replaces), each.received_at)
        if stood >= TIME_TO_PLAY:
            minutes = int(stood.total_seconds() // 60)
            words = f"Board {each.board} was changed {minutes} minutes after it was entered."
            yield OddLook(each.table, each.round, each.received_at, words)


def _sent_twice(session: ClubSession) -> Iterator[OddLook]:
    """A wrong guess at a result is a clash. This is the trace of a right one."""
    agreed = Entry.objects.filter(
        table__session=session, state=Entry.State.AGREED, source=Source.PHONE
    )
    for each in agreed.select_related("table"):
        words = f"A phone sent the result that board {each.board} already had."
        yield OddLook(each.table, each.round, each.received_at, words)
