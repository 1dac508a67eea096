import calendar
import datetime

from django import forms

from scoring.forms.base import Form, date_field, radio, whole_number
from scoring.models.club import NAME_LENGTH

MOST_SESSIONS = 999


class LadderForm(Form):
    """Its fields are named as the model's are."""

    name = forms.CharField(label="Name", max_length=NAME_LENGTH)
    by = radio(
        "Who is ranked",
        [("player", "Each player, with any partner"), ("partnership", "Each partnership")],
        initial="player",
    )
    counts = radio(
        "What counts",
        [
            ("percentages", "Percentages, from pairs sessions and individuals"),
            ("matches", "The share of the points won in matches, at teams and Swiss"),
        ],
        initial="percentages",
        required=False,
    )
    first_date = date_field("First date")
    last_date = date_field("Last date")
    weekday = forms.TypedChoiceField(
        label="Day of the week",
        choices=[("", "Every day"), *enumerate(calendar.day_name, 1)],
        coerce=int,
        empty_value=None,
        required=False,
    )
    best = whole_number(
        "Best scores to count",
        1,
        MOST_SESSIONS,
        required=False,
        help_text="Leave it empty to count every score.",
    )
    fewest_sessions = whole_number(
        "Sessions needed to be placed",
        1,
        MOST_SESSIONS,
        required=False,
        help_text="Left empty, it is the number of best scores, or else 1.",
    )
    with_handicap = forms.BooleanField(
        label="Add handicaps",
        required=False,
        help_text="Each score takes the handicap that the pair had in that session.",
    )

    def clean_counts(self) -> str:
        return str(self.cleaned_data["counts"] or self.initial.get("counts", "percentages"))

    def clean_with_handicap(self) -> bool:
        if self.cleaned_data["with_handicap"] and self.cleaned_data.get("counts") == "matches":
            raise forms.ValidationError(
                "Matches have no handicaps. Clear this, or count percentages."
            )
        return bool(self.cleaned_data["with_handicap"])

    def clean_fewest_sessions(self) -> int:
        self.cleaned_data["fewest_follows_best"] = self.cleaned_data["fewest_sessions"] is None
        return self.cleaned_data["fewest_sessions"] or self.cleaned_data.get("best") or 1

    def clean_last_date(self) -> datetime.date:
        last: datetime.date = self.cleaned_data["last_date"]
        if last < self.cleaned_data.get("first_date", last):
            raise forms.ValidationError("The last date is before the first.")
        return last
