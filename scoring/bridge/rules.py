"""The choices on which clubs and programs differ."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import Any, Self

from scoring.bridge.figures import Number, cut_off, fixed, rounded


class Method(StrEnum):
    MATCHPOINTS = "matchpoints"
    CROSS_IMPS = "cross-imps"
    BUTLER = "butler"

    @property
    def words(self) -> str:
        return {"matchpoints": "Matchpoints", "cross-imps": "Cross-IMPs"}.get(self, "Butler IMPs")


class Factoring(StrEnum):
    """How a board with fewer results than the others is brought up to the same top."""

    NEUBERG = "neuberg"
    TIES = "ties"
    SCALE = "scale"
    NONE = "none"

    @property
    def words(self) -> str:
        return {
            "neuberg": "Neuberg factoring",
            "ties": "missing results counted as ties",
            "scale": "short boards scaled up",
            "none": "no factoring",
        }[self]


class BoardRounding(StrEnum):
    EXACT = "exact"
    TENTHS = "0.1"
    HUNDREDTHS = "0.01"

    def apply(self, points: Fraction) -> Fraction:
        if self is BoardRounding.EXACT or points.denominator == 1:
            return points
        return rounded(points, 1 if self is BoardRounding.TENTHS else 2)

    @property
    def words(self) -> str:
        return "boards not rounded" if self == "exact" else f"each board rounded to {self}"


class Percentages(StrEnum):
    ROUNDED = "rounded"
    CUT_OFF = "cut-off"
    FROM_ROUNDED_TOTAL = "from-rounded-total"


class SmallGroups(StrEnum):
    """When a group on a fouled board is too small to compare, and takes fixed awards."""

    A_THIRD = "a-third"
    ACBL = "acbl"
    NEVER = "never"


class Scheme(StrEnum):
    """Whose masterpoints a session awards."""

    NONE = "none"
    EBU = "ebu"
    ACBL = "acbl"
    ABF = "abf"

    @property
    def words(self) -> str:
        return {"ebu": "EBU club", "acbl": "ACBL club", "abf": "ABF green"}.get(self, "None")


@dataclass(frozen=True, slots=True)
class Rules:
    points_per_win: int = 2
    factoring: Factoring = Factoring.NEUBERG
    round_boards: BoardRounding = BoardRounding.EXACT
    percentages: Percentages = Percentages.ROUNDED
    fixed_averages: bool = False
    small_groups: SmallGroups = SmallGroups.A_THIRD
    # These describe the event, so a preset leaves them alone.
    method: Method = Method.MATCHPOINTS
    winners: int = 1
    rank_sections_apart: bool = False
    masterpoints: Scheme = Scheme.NONE

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> Self:
        """Missing keys take their defaults, so rules stored by an older version still load."""
        defaults = asdict(cls())
        values: dict[str, Any] = {
            name: type(default)(stored.get(name, default)) for name, default in defaults.items()
        }
        return cls(**values)

    def as_dict(self) -> dict[str, Any]:
        return {
            name: value.value if isinstance(value, StrEnum) else value
            for name, value in asdict(self).items()
        }

    def with_preset(self, name: str) -> "Rules":
        return replace(
            PRESETS[name],
            method=self.method,
            winners=self.winners,
            rank_sections_apart=self.rank_sections_apart,
            masterpoints=self.masterpoints,
        )

    @property
    def preset(self) -> str | None:
        return next((name for name in PRESETS if self.with_preset(name) == self), None)

    @property
    def at_imps(self) -> bool:
        return self.method is not Method.MATCHPOINTS

    def show_percent(self, percent: Number) -> str:
        """Two decimals, without the sign: `72.50`."""
        return fixed(cut_off(percent, 2) if self.percentages is Percentages.CUT_OFF else percent)

    @property
    def words(self) -> str:
        """One line that tells a reader how to check the figures."""
        if self.at_imps:
            return f"{self.method.words}, {self.round_boards.words}"
        parts = [f"{self.points_per_win} for a win", self.factoring.words, self.round_boards.words]
        if self.fixed_averages:
            parts.append("averages fixed at 60% and 40%")
        if self.percentages is Percentages.CUT_OFF:
            parts.append("percentages cut off at 0.01")
        if self.percentages is Percentages.FROM_ROUNDED_TOTAL:
            parts.append("totals rounded to 0.01")
        name = PRESET_NAMES.get(self.preset or "", "the club's own")
        return f"Matchpoints, {name} rules: {', '.join(parts)}"


PRESETS = {
    "standard": Rules(),
    "acbl": Rules(
        points_per_win=1,
        round_boards=BoardRounding.HUNDREDTHS,
        percentages=Percentages.FROM_ROUNDED_TOTAL,
        small_groups=SmallGroups.ACBL,
    ),
    "hand": Rules(
        factoring=Factoring.TIES,
        percentages=Percentages.CUT_OFF,
        fixed_averages=True,
        small_groups=SmallGroups.NEVER,
    ),
}
PRESET_NAMES = {"standard": "standard", "acbl": "ACBL", "hand": "hand"}
