from dataclasses import replace
from typing import Any

from django import forms

from scoring.bridge.rules import Rules, Scheme
from scoring.forms.base import Form, radio

OWN = "own"


class RulesForm(Form):
    """A preset, or each choice on its own."""

    preset = radio(
        "Scoring rules",
        [
            ("standard", "Standard: 2 points for a win, Neuberg factoring, nothing rounded early"),
            ("acbl", "ACBL: 1 point for a win, Neuberg factoring, boards rounded to 0.01"),
            ("hand", "Hand: as scored on paper. Missing results tie, percentages are cut off"),
            (OWN, "Our own choices"),
        ],
    )
    points_per_win = radio(
        "Matchpoints for each pair beaten",
        [("2", "2, and 1 for a tie"), ("1", "1, and a half for a tie")],
        required=False,
        help_text="This changes the points shown, and not the percentages.",
    )
    factoring = radio(
        "A board with fewer results than the others",
        [
            ("neuberg", "Neuberg: each result stands for a share of the missing ones"),
            ("ties", "Each missing result ties with everybody"),
            ("scale", "Scale the points up to the full top"),
            ("none", "Leave it, with a lower top"),
        ],
        required=False,
        help_text="It happens with sit-outs and averages. Most national bodies use Neuberg.",
    )
    round_boards = radio(
        "Points on each board",
        [("exact", "Kept exact"), ("0.01", "Rounded to 0.01"), ("0.1", "Rounded to 0.1")],
        required=False,
        help_text="To match an older program: EBUScore rounds to 0.01, and ScoreBridge to 0.1.",
    )
    percentages = radio(
        "Percentages",
        [
            ("rounded", "Rounded: 61.309 shows as 61.31"),
            ("cut-off", "Cut off: 61.309 shows as 61.30"),
            ("from-rounded-total", "Worked from the total after rounding it to 0.01"),
        ],
        required=False,
    )
    fixed_averages = forms.BooleanField(
        label="Average-plus is always 60%, and average-minus always 40%",
        required=False,
        help_text="Otherwise a pair gets its own percentage when that is above 60, or below 40.",
    )
    small_groups = radio(
        "Fixed awards for a small group on a fouled board",
        [
            ("a-third", "Three results or fewer, and at most a third of the board"),
            ("acbl", "One or two results, or three unless that is the larger group"),
            ("never", "Never: factor every group"),
        ],
        required=False,
        help_text="The awards are 60% alone, 65 and 55 for two, and 70, 60 and 50 for three.",
    )
    masterpoints = radio(
        "Masterpoints",
        [(scheme.value, scheme.words) for scheme in Scheme],
        required=False,
        help_text="The scale for provisional awards, which follow the scratch places.",
    )

    def __init__(self, data: Any, rules: Rules) -> None:
        self.current = rules
        super().__init__(data, initial={**rules.as_dict(), "preset": rules.preset or OWN})

    def own_choices(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ("preset", "masterpoints")]

    def rules(self) -> Rules:
        if self.cleaned_data["preset"] != OWN:
            scheme = Scheme(self.cleaned_data["masterpoints"] or self.current.masterpoints)
            return replace(self.current, masterpoints=scheme).with_preset(
                self.cleaned_data["preset"]
            )
        answers = {name: value for name, value in self.cleaned_data.items() if value != ""}
        return Rules.from_dict(self.current.as_dict() | answers)
