"""An adjusted score (Law 12), asked for in plain words."""

from fractions import Fraction
from typing import Any

from django import forms

from scoring.bridge import weights
from scoring.bridge.figures import short, signed_in_working
from scoring.bridge.refusal import Refusal
from scoring.bridge.rulings import (
    AVERAGE,
    AVERAGE_MINUS,
    AVERAGE_PLUS,
    UNSCORED,
    Artificial,
    Assigned,
    Award,
    Ruling,
)
from scoring.bridge.seats import Side
from scoring.bridge.teams.board import artificial
from scoring.bridge.teams.match import MatchScoring
from scoring.bridge.typed_awards import award_text, read_award, read_result, result_text
from scoring.forms.base import Form, radio, whole_number
from scoring.forms.rulings import RESULT_HELP, entry_context, reason_field
from scoring.models import TravellerRow

MOST_OUTCOMES = 5  # rows in the form, unless the ruling has more already
OWN_SIGN = "own"
_BLAME = {
    AVERAGE_PLUS: "Not at fault",
    AVERAGE: "Partly at fault",
    AVERAGE_MINUS: "Directly at fault",
}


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
    ns_gets = forms.CharField(label="Score for North-South", required=False)
    ew_gets = forms.CharField(label="Score for East-West", required=False)
    # A script that does not send this gives both scores signed for North-South.
    ew_sign = forms.CharField(required=False, initial=OWN_SIGN, widget=forms.HiddenInput)
    reason = reason_field()

    ruling: Ruling | None

    def __init__(self, data: Any, row: TravellerRow) -> None:
        super().__init__(data, initial=_answers_for(row))
        self.context = entry_context(row.board)
        given = sum(name.startswith("outcome_") for name in self.initial)
        self.rows = range(max(MOST_OUTCOMES, min(given, weights.MOST_OUTCOMES)))
        for index in self.rows:
            self.fields[f"weight_{index}"] = forms.CharField(label="Chance, %", required=False)
            self.fields[f"outcome_{index}"] = forms.CharField(label="Result", required=False)

    def outcomes(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"weight_{n}"], self[f"outcome_{n}"]) for n in self.rows]

    def clean(self) -> None:
        kind = self.cleaned_data.get("kind")
        shown = {
            "artificial": ("ns_percent", "ew_percent"),
            "assigned": ("result",),
            "weighted": ("weight_", "outcome_"),
            "split": ("ns_gets", "ew_gets"),
        }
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
            ew_sign = Side.EW if self.cleaned_data.get("ew_sign") == OWN_SIGN else Side.NS
            awards = [self._either("ns_gets", Side.NS), self._either("ew_gets", ew_sign)]
        ns, ew = awards[0], awards[-1]
        self.ruling = Ruling(ns, ew) if ns and ew and kind != "none" else None

    def _artificial(self, field: str) -> Award | None:
        if self.cleaned_data[field] is None:
            self.add_error(field, "Give a whole number from 0 to 100.")
            return None
        return Artificial(self.cleaned_data[field])

    def _assigned(self, field: str) -> Award | None:
        with self.showing_refusals(field):
            return Assigned.of([(1, read_result(self.cleaned_data[field], self.context))])
        return None

    def _either(self, field: str, side: Side) -> Award | None:
        with self.showing_refusals(field):
            return read_award(self.cleaned_data[field], self.context, side)
        return None

    def _weighted(self) -> Award | None:
        typed = {
            n: (self.cleaned_data[f"weight_{n}"], self.cleaned_data[f"outcome_{n}"])
            for n in self.rows
        }
        typed = {n: row for n, row in typed.items() if any(row)} or {0: ("", "")}
        equally_likely = not any(chance for chance, _ in typed.values())
        chances, results = [], []
        for n, (chance, result) in typed.items():
            with self.showing_refusals(f"weight_{n}"):
                if not (chance or equally_likely):
                    raise Refusal("Give its chance.")
                chances.append(weights.parse_weight(chance) if chance else Fraction(1, len(typed)))
            with self.showing_refusals(f"outcome_{n}"):
                results.append(read_result(result, self.context))
        if not self.errors.keys() - {"reason"}:
            with self.showing_refusals():
                return Assigned.of(zip(weights.evened(chances), results, strict=True))
        return None


class TeamsRulingForm(RulingForm):
    """Law 86: an artificial score goes by blame, and settles the board for the match."""

    kind = radio(
        "Ruling",
        [
            ("artificial", "Artificial: by blame, when the two tables cannot be compared"),
            ("assigned", "Assigned: another result in place of this table’s"),
            ("weighted", "Weighted: several possible results, each with its chance"),
            ("split", "Split: a different score for each team"),
            ("void", "Cancelled: the board is left out of the match, at both tables"),
            ("none", "None: the table result stands"),
        ],
    )

    def __init__(self, data: Any, row: TravellerRow) -> None:
        super().__init__(data, row)
        scoring = MatchScoring(row.session.rules)

        def worth(percent: int) -> str:
            imps, share = artificial(percent)
            points = f"{short(share * 100)}% of the board" * scoring.pays_boards
            return ", ".join(
                filter(None, [f"{signed_in_working(imps)} IMPs" * scoring.pays_imps, points])
            )

        for side, pair in zip(Side, (row.ns, row.ew), strict=True):
            name = f"{side.lower()}_percent"
            blames = _BLAME | {self.initial[name]: _BLAME.get(self.initial[name], "As it was")}
            self.fields[name] = forms.TypedChoiceField(
                label=f"{pair}, {side.words} here",
                choices=[(each, f"{words}: {worth(each)}") for each, words in blames.items()],
                coerce=int,
                widget=forms.RadioSelect,
            )


def _answers_for(row: TravellerRow) -> dict[str, Any]:
    ruling = row.ruling
    answers: dict[str, Any] = {"ns_percent": 60, "ew_percent": 40, "reason": row.ruling_reason}
    if ruling is None:
        return answers | {"kind": "artificial" if row.score is None else "assigned"}
    ns, ew = ruling.ns, ruling.ew
    if isinstance(ns, Artificial) and isinstance(ew, Artificial):
        return answers | {"kind": "artificial", "ns_percent": ns.percent, "ew_percent": ew.percent}
    vulnerability = row.board.facts.vulnerability
    if ns != ew:
        for side in Side:
            answers[f"{side.lower()}_gets"] = award_text(ruling.award(side), vulnerability, side)
        return answers | {"kind": "split"}
    if not isinstance(ns, Assigned):
        return answers | {"kind": "void"}
    if len(ns.outcomes) == 1:
        return answers | {"kind": "assigned", "result": award_text(ns, vulnerability)}
    for index, (weight, result) in enumerate(ns.results):
        answers[f"weight_{index}"] = weights.weight_text(weight).removesuffix("%")
        answers[f"outcome_{index}"] = result_text(result, vulnerability)
    return answers | {"kind": "weighted"}
