"""A ruling on a whole match, in plain words."""

from decimal import Decimal
from fractions import Fraction
from typing import Any

from django import forms

from scoring.bridge.facts import EntrantKey
from scoring.bridge.figures import short
from scoring.bridge.teams.match import MatchScoring
from scoring.forms.base import Form, radio, whole_number
from scoring.forms.rulings import reason_field
from scoring.queries.events.match_rulings import DirectedMatch, MatchRuling

MOST_POINTS = MOST_CARRIED_OVER = 999
AS_PLAYED, SHORT, POINTS = "played", "short", "points"
NO_AWARD = "no-award"


class MatchRulingForm(Form):
    ruling: MatchRuling

    def __init__(self, data: Any, match: DirectedMatch) -> None:
        super().__init__(data)
        self.sides, was, rules = match.sides, match.ruling, match.results.facts.rules
        kind, names = rules.event.kind, [match.name(side).capitalize() for side in self.sides]
        is_of_teams = kind.has_teams and len(self.sides) == 2
        outcomes = {AS_PLAYED: "No award: it is scored as usual"}
        if is_of_teams:
            outcomes[SHORT] = "Cut short or void: some or all of its boards cannot be scored"
            self._ask_for_blame(names, was)
        outcomes[POINTS] = "Points outright, whatever was scored at the table"
        chosen = POINTS if was.points else SHORT if was.is_cut_short else AS_PLAYED
        self.fields["outcome"] = radio("Ruling", list(outcomes.items()), initial=chosen)
        for at, side in enumerate(self.sides):
            self.fields[f"points_{at}"] = forms.DecimalField(
                label=f"{kind.heading(rules)} for {match.name(side)}",
                initial=short(was.points[side]) if was.points else None,
                min_value=Decimal(-MOST_POINTS * kind.ranks_on_net_imps(rules)),
                max_value=MOST_POINTS,
                decimal_places=2,
                required=False,
            )
        if is_of_teams and MatchScoring(rules).pays_imps:
            self._ask_for_carry_over(names, was)
        self.fields["reason"] = reason_field(public=False)

    def _ask_for_blame(self, names: list[str], was: MatchRuling) -> None:
        first, second = self.sides
        self.blamed: dict[str, tuple[EntrantKey, ...] | None] = {
            "first": (first,),
            "second": (second,),
            "both": (first, second),
            "neither": (),
            NO_AWARD: None,
        }
        words = [*names, "Both teams", "Neither team", "Give no award, and leave those boards out"]
        chosen = next(each for each, sides in self.blamed.items() if sides == was.at_fault)
        self.fields["blame"] = radio(
            "Who is at fault",
            list(zip(self.blamed, words, strict=True)),
            initial=chosen if was.is_cut_short else None,
            required=False,
        )

    def _ask_for_carry_over(self, names: list[str], was: MatchRuling) -> None:
        leader, lead = was.carry_over or (None, 0)
        self.fields["leader"] = forms.ChoiceField(
            label="Carry-over: who starts ahead",
            choices=[("", "Neither team"), *enumerate(names)],
            initial=self.sides.index(leader) if leader else "",
            required=False,
        )
        self.fields["lead"] = whole_number(
            "By IMPs", 0, MOST_CARRIED_OVER, initial=short(lead) if lead else None, required=False
        )

    def points(self) -> list[forms.BoundField]:
        return [self[f"points_{at}"] for at in range(len(self.sides))]

    def clean(self) -> None:
        answers, outcome = self.cleaned_data, self.cleaned_data.get("outcome")
        boxes = [box.name for box in self.points()]
        for name in boxes:
            if outcome != POINTS:
                self.errors.pop(name, None)  # a field that is hidden
            elif name not in self.errors and answers[name] is None:
                self.add_error(name, "Give the points.")
        if outcome == SHORT and answers.get("blame") == "":
            self.add_error("blame", "Say who is at fault.")
        leader, lead = answers.get("leader"), answers.get("lead")
        if lead and not leader:
            self.add_error("leader", "Say which team starts ahead, or clear the IMPs.")
        elif leader and lead is None and "lead" not in self.errors:
            self.add_error("lead", "Give the IMPs by which it starts ahead.")
        if self.errors:
            return
        self.ruling = MatchRuling(
            outcome == SHORT,
            self.blamed[answers["blame"]] if outcome == SHORT else None,
            {side: Fraction(answers[box]) for side, box in zip(self.sides, boxes, strict=True)}
            if outcome == POINTS
            else None,
            (self.sides[int(leader)], Fraction(lead)) if leader and lead else None,
        )
