"""What whoever gives a file may say about it, over the head of the file itself."""

import datetime
from dataclasses import dataclass, field, replace
from typing import Any

from scoring.bridge.rules import BoardRounding, CrossImps, Datum, Factoring, Method, Rules, Scheme
from scoring.formats.numbering import Numbering


@dataclass(frozen=True, slots=True)
class Choices:
    preset: str | None = None
    factoring: Factoring | None = None
    round_boards: BoardRounding | None = None
    method: Method | None = None
    winners: int | None = None
    numbering: Numbering | None = None
    masterpoints: Scheme | None = None
    date: datetime.date | None = None
    base: Rules = field(default_factory=Rules)  # stands where no preset is given
    part: int | None = None  # which event of a file that holds several, counted from 1
    cross_imps: CrossImps | None = None
    datum: Datum | None = None
    datum_drops: int | None = None
    imps_per_board: bool | None = None
    abf_weight: float | None = None

    @property
    def _imp_rules(self) -> dict[str, Any]:
        names = ("cross_imps", "datum", "datum_drops", "imps_per_board")
        return {name: value for name in names if (value := getattr(self, name)) is not None}

    @property
    def names_rules(self) -> bool:
        """If not, a file with published figures is scored under the rules that reproduce them."""
        return bool(self.preset or self.factoring or self.round_boards or self._imp_rules)

    def rules(self, winners_in_file: int, method_in_file: Method | None = None) -> Rules:
        rules = self.base.with_preset(self.preset) if self.preset else self.base
        return replace(
            rules,
            factoring=self.factoring or rules.factoring,
            round_boards=self.round_boards or rules.round_boards,
            method=self.method or method_in_file or rules.method,
            masterpoints=self.masterpoints or rules.masterpoints,
            winners=self.winners or winners_in_file,
            abf_weight=self.abf_weight or rules.abf_weight,
            **self._imp_rules,
        )
