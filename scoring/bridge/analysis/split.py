"""Where the points went: boards scored by one method, added up by role, contract and partner."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from statistics import fmean, variance
from typing import NamedTuple

from scoring.bridge.analysis.boards import KINDS, Gap, Partner, PlayedBoard
from scoring.bridge.grouped import grouped
from scoring.bridge.methods.base import Scoring

FEW = 10  # a figure from fewer boards is marked
ENOUGH_TO_JUDGE = 50  # in each role


class Mean(NamedTuple):
    value: Fraction
    boards: int


def _mean(values: Iterable[Fraction | int | Gap | None]) -> Mean | None:
    known = [value for value in values if isinstance(value, Fraction | int)]
    return Mean(Fraction(sum(known), len(known)), len(known)) if known else None


@dataclass(frozen=True)
class Tally:
    played: Sequence[PlayedBoard]
    scoring: Scoring

    @property
    def boards(self) -> int:
        return len(self.played)

    @property
    def is_few(self) -> bool:
        return self.boards < FEW

    @cached_property
    def figure(self) -> Fraction | None:
        """Against the field: a percentage, or IMPs a board."""
        points = sum((board.points for board in self.played), Fraction(0))
        return self.scoring.figure(self.boards, points, sum(b.top or 0 for b in self.played))

    @property
    def successes(self) -> int:
        return sum(board.succeeded for board in self.played)

    @cached_property
    def tricks(self) -> Mean | None:
        """Against double dummy. More is better in either role."""
        return _mean(board.tricks for board in self.played)

    @cached_property
    def tricks_elsewhere(self) -> Mean | None:
        return _mean(b.tricks_elsewhere for b in self.played if isinstance(b.tricks, int))

    @cached_property
    def leads(self) -> list[PlayedBoard]:
        """Those on which this side's lead can be judged."""
        return [b for b in self.played if not b.declared and isinstance(b.lead_cost, int)]

    @property
    def costly(self) -> "Tally":
        return Tally([board for board in self.leads if board.lead_cost], self.scoring)

    @property
    def safe(self) -> "Tally":
        return Tally([board for board in self.leads if not board.lead_cost], self.scoring)

    @cached_property
    def costly_percent(self) -> Mean | None:
        return _mean(100 * bool(board.lead_cost) for board in self.leads)

    @cached_property
    def costly_percent_elsewhere(self) -> Mean | None:
        shares = (board.costly_elsewhere for board in self.leads)
        return _mean(100 * share for share in shares if share is not None)


class Row(NamedTuple):
    title: str
    declaring: Tally
    defending: Tally
    url: str = ""


class Split:
    def __init__(self, boards: Sequence[PlayedBoard], scoring: Scoring) -> None:
        self.boards, self.scoring = boards, scoring
        self.counted = [board for board in boards if not board.gap]
        _, self.declaring, self.defending, _ = self._row("", self.counted)

    def _row(self, title: str, boards: Sequence[PlayedBoard], url: str = "") -> Row:
        declaring = Tally([board for board in boards if board.declared], self.scoring)
        defending = Tally([board for board in boards if not board.declared], self.scoring)
        return Row(title, declaring, defending, url)

    @cached_property
    def by_kind(self) -> list[Row]:
        kinds = {kind: [board for board in self.counted if kind in board.kinds] for kind in KINDS}
        return [self._row(kind, boards) for kind, boards in kinds.items() if boards]

    @cached_property
    def by_partner(self) -> list[Row]:
        """The most frequent first."""
        groups = grouped(self.counted, lambda board: board.partner or Partner("Not recorded"))
        in_order = sorted(groups.items(), key=lambda each: (-len(each[1]), each[0].name))
        return [self._row(partner.name, boards, partner.url) for partner, boards in in_order]

    @cached_property
    def by_hand(self) -> list[Row]:
        """By who declared or led, on the boards where the player's seat is known."""
        own: list[PlayedBoard] = []
        partners: list[PlayedBoard] = []
        for board in self.counted:
            if board.seat and (declarer := board.result.declarer):
                (own if board.seat in (declarer, declarer.left) else partners).append(board)
        groups = {"This player": own, "Partner": partners}
        return [self._row(title, boards) for title, boards in groups.items() if boards]

    @property
    def left_out(self) -> list[tuple[Gap, int]]:
        return _gaps(board.gap for board in self.boards)

    @property
    def left_out_of_tricks(self) -> list[tuple[Gap, int]]:
        return _gaps(board.tricks for board in self.counted)

    @property
    def left_out_of_leads(self) -> list[tuple[Gap, int]]:
        return _gaps(board.lead_cost for board in self.defending.played)

    @property
    def can_judge(self) -> bool:
        return min(self.declaring.boards, self.defending.boards) >= ENOUGH_TO_JUDGE

    @cached_property
    def stronger_role(self) -> str:
        """Empty unless there are enough boards, and the gap is over two standard errors."""
        if not self.can_judge:
            return ""
        declaring, defending = (
            [float(Tally([board], self.scoring).figure or 0) for board in role.played]
            for role in (self.declaring, self.defending)
        )
        gap = fmean(declaring) - fmean(defending)
        if gap**2 <= 4 * sum(variance(each) / len(each) for each in (declaring, defending)):
            return ""
        return "declaring" if gap > 0 else "defending"


def _gaps(values: Iterable[Gap | int | None]) -> list[tuple[Gap, int]]:
    counts = Counter(values)
    return [(gap, counts[gap]) for gap in Gap if counts[gap]]
