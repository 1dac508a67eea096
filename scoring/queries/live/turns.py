"""How far a table has got, which decides the rounds that a device may join and see."""

from dataclasses import dataclass
from functools import cached_property

from scoring.bridge.table_result import Status
from scoring.models import LiveTable, Meeting
from scoring.queries.live.table_lines import TableLine, TableRecord

_PLAYED = (Status.PLAYED, Status.PASSED_OUT)


def was_played(line: TableLine) -> bool:
    """An average says nothing of that: a repair puts them in rounds that are still to come."""
    return line.status in _PLAYED


@dataclass(frozen=True)
class Turns:
    record: TableRecord

    @cached_property
    def begun(self) -> int:
        """The latest round with a board played. Nought before the first."""
        return max((line.round for line in self.record.lines if was_played(line)), default=0)

    @cached_property
    def unfinished(self) -> set[int]:
        return {line.round for line in self.record.lines if line.is_blank}

    def entered_in(self, round_: int) -> list[int]:
        return [x.board for x in self.record.lines if x.round == round_ and not x.is_blank]

    def may_join(self, round_: int) -> bool:
        """Never a finished round: the pair who have just arrived have its boards still to play."""
        if round_ <= self.begun:
            return round_ in self.unfinished
        # The next with a board to play, and any sit-out on the way there.
        return not any(self.begun < each < round_ for each in self.unfinished)


def is_in_use(table: LiveTable, round_: int) -> bool:
    rounds = {"round__session": table.session_id, "round__section__letter": table.section}
    return Meeting.objects.filter(table=table.number, round__number=round_, **rounds).exists()
