"""How a section is laid out: its movement, or none."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from scoring.actions.sections import Layout, NoMovement
from scoring.bridge.facts import MAX_BOARDS, PairLine
from scoring.bridge.movements.mitchell import mitchell, most_rounds
from scoring.bridge.movements.movement import Movement, pair
from scoring.forms.base import Form, radio, whole_number
from scoring.models import Club

MOST_TABLES = 30
NO_MOVEMENT = "none"
FIRST_TIME = {
    "movement": "mitchell",
    "tables": 7,
    "boards_per_round": 3,
    "boards": 24,
    "numbering": "apart",
}


class LayoutForm(Form):
    movement = radio(
        "Movement",
        [
            ("mitchell", "Mitchell, with a skip if the tables are even"),
            (NO_MOVEMENT, "No movement: I will type the pair numbers from the travellers"),
        ],
    )
    tables = whole_number("Tables", 2, MOST_TABLES, required=False)
    rounds = whole_number("Rounds", 1, MOST_TABLES, required=False)
    boards_per_round = whole_number("Boards a round", 1, 16, required=False)
    half_table = forms.ChoiceField(
        label="Half table",
        choices=[
            ("", "None"),
            ("NS", "A North-South is missing"),
            ("EW", "An East-West is missing"),
        ],
        required=False,
    )
    half_table_at = whole_number("At table", 1, MOST_TABLES, required=False)
    boards = whole_number("Boards", 1, MAX_BOARDS, required=False)
    numbering = radio(
        "Pair numbers",
        [
            ("apart", "North-South and East-West both count from 1"),
            ("shared", "Every pair has its own number; in a Mitchell, East-West count on"),
        ],
    )

    layout: Layout

    def __init__(self, data: QueryDict | None, club: Club, **options: Any) -> None:
        super().__init__(data, **options)
        self.club = club
        self.fields["rounds"].widget.attrs["placeholder"] = "All"
        self.fields["half_table_at"].widget.attrs["placeholder"] = "Last"

    def clean(self) -> None:
        answers = self.cleaned_data
        unmoved = answers.get("movement") == NO_MOVEMENT
        needed = ["boards"] if unmoved else ["tables", "boards_per_round"]
        # A field that the chosen movement hides must not hold the form up.
        for name in (
            ["tables", "rounds", "boards_per_round", "half_table_at"] if unmoved else ["boards"]
        ):
            self.errors.pop(name, None)
        for name in needed:
            if name not in self.errors and answers.get(name) is None:
                self.add_error(name, self.fields[name].error_messages["required"])
        if self.errors:
            return
        if unmoved:
            self.layout = NoMovement(answers["boards"], answers["numbering"] == "apart")
        else:
            with self.showing_refusals("rounds"):
                self.layout = self._movement(answers)

    def _movement(self, answers: dict[str, Any]) -> Movement:
        tables = answers["tables"]
        movement = mitchell(
            tables, answers["rounds"] or most_rounds(tables), answers["boards_per_round"]
        )
        if len(movement.boards) > MAX_BOARDS:
            count = len(movement.boards)
            self.add_error("boards_per_round", f"That makes {count} boards, over {MAX_BOARDS}.")
        if answers["half_table"]:
            at = answers["half_table_at"] or tables
            if at > tables:
                self.add_error("half_table_at", f"There are only {tables} tables.")
            movement = replace(movement, missing=pair(at, PairLine(answers["half_table"])))
        return movement if answers["numbering"] == "apart" else movement.numbered_on()
