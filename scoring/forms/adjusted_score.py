"""An adjusted score (Law 12), asked for in plain words."""

from decimal import Decimal
from fractions import Fraction
from typing import Any

from django import forms

from scoring.bridge import figures
from scoring.bridge.rulings import UNSCORED, Artificial, Assigned, Award, Ruling, parse_award
from scoring.bridge.seats import Side
from scoring.forms.base import Form, radio, whole_number
from scoring.forms.rulings import RESULT_HELP, read_result, reason_field
from scoring.models import TravellerRow

MOST_OUTCOMES = 5


class RulingForm(Form):
    kind = radio(
        "Ruling",
        [
            ("artificial", "Artificial: averages, when there is no result to score"),
            ("assigned", "Assigned: another result in place of the table’s"),
            ("weighted", "Weighted: several possible results, each with its chance"),
            ("split", "Split: a different score for each side"),
            ("void", "Cancelled: no score for either pair"),
            ("none", "None: the table result stands"),
        ],
    )
    ns_percent = whole_number("North-South get, %", 0, 100, required=False)
    ew_percent = whole_number("East-West get, %", 0, 100, required=False)
    result = forms.CharField(label="Result", required=False, help_text=RESULT_HELP)
    ns_gets = forms.CharField(label="Score for North-South as", required=False)
    ew_gets = forms.CharField(label="Score for East-West as", required=False)
    reason = reason_field()

    ruling: Ruling | None

    def __init__(self, data: Any, row: TravellerRow) -> None:
        super().__init__(data, initial=_answers_for(row))
        self.board = row.board
        for index in range(MOST_OUTCOMES):
            self.fields[f"weight_{index}"] = forms.DecimalField(
                label="Chance, %", required=False, max_digits=7, decimal_places=4
            )
            self.fields[f"outcome_{index}"] = forms.CharField(label="Result", required=False)

    def outcomes(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"weight_{n}"], self[f"outcome_{n}"]) for n in range(MOST_OUTCOMES)]

    def clean(self) -> None:
        kind = self.cleaned_data.get("kind")
        shown = {"artificial": ("ns_percent", "ew_percent"), "weighted": ("weight_",)}
        for name in list(self.errors):
            if not name.startswith(("kind", "reason", *shown.get(kind or "", ()))):
                del self.errors[name]  # a field that this kind hides
        if self.errors.keys() - {"reason"}:
            return
        awards: list[Award | None] = [UNSCORED]
        if kind == "artificial":
            awards = [self._artificial(f"{side.lower()}_percent") for side in Side]
        elif kind == "assigned":
            awards = [self._assigned("result")]
        elif kind == "weighted":
            awards = [self._weighted()]
        elif kind == "split":
            awards = [self._either(f"{side.lower()}_gets") for side in Side]
        ns, ew = awards[0], awards[-1]
        self.ruling = Ruling(ns, ew) if ns and ew and kind != "none" else None

    def _artificial(self, field: str) -> Award | None:
        if self.cleaned_data[field] is None:
            self.add_error(field, "Give a whole number from 0 to 100.")
            return None
        return Artificial(self.cleaned_data[field])

    def _score(self, field: str) -> int | None:
        with self.showing_refusals(field):
            return read_result(self.cleaned_data[field], self.board).score
        return None

    def _assigned(self, field: str) -> Award | None:
        score = self._score(field)
        return None if score is None else Assigned(((1, score),))

    def _either(self, field: str) -> Award | None:
        text = self.cleaned_data[field]
        if "%" not in text and not text.upper().startswith(("A", "NP")):
            return self._assigned(field)
        with self.showing_refusals(field):
            return parse_award(text)
        return None

    def _weighted(self) -> Award | None:
        outcomes = []
        for weight_field, result_field in self.outcomes():
            weight: Decimal | None = self.cleaned_data[weight_field.name]
            if weight is None and not self.cleaned_data[result_field.name]:
                continue
            if weight is None:
                self.add_error(weight_field.name, "Give its chance.")
            elif (score := self._score(result_field.name)) is not None:
                outcomes.append((Fraction(weight) / 100, score))
        if not self.errors.keys() - {"reason"}:
            with self.showing_refusals():
                return Assigned(tuple(outcomes))
        return None


def _answers_for(row: TravellerRow) -> dict[str, Any]:
    ruling = row.ruling
    answers: dict[str, Any] = {"ns_percent": 60, "ew_percent": 40, "reason": row.ruling_reason}
    if ruling is None:
        return answers | {"kind": "artificial" if row.score is None else "assigned"}
    ns, ew = ruling.ns, ruling.ew
    if isinstance(ns, Artificial) and isinstance(ew, Artificial):
        return answers | {"kind": "artificial", "ns_percent": ns.percent, "ew_percent": ew.percent}
    if ns != ew:
        return answers | {"kind": "split", "ns_gets": str(ns), "ew_gets": str(ew)}
    if not isinstance(ns, Assigned):
        return answers | {"kind": "void"}
    if len(ns.outcomes) == 1:
        return answers | {"kind": "assigned", "result": str(ns)}
    for index, (weight, score) in enumerate(ns.outcomes):
        answers |= {f"weight_{index}": figures.short(weight * 100, 4), f"outcome_{index}": score}
    return answers | {"kind": "weighted"}
