from dataclasses import replace

from django import forms

from scoring.bridge.rules import Rules
from scoring.forms.base import Form, date_field, radio
from scoring.models.club import NAME_LENGTH


class SessionForm(Form):
    title = forms.CharField(label="Event", max_length=NAME_LENGTH)
    date = date_field("Date played")
    winners = radio(
        "Ranking",
        [("2", "Two lists: North-South and East-West"), ("1", "One list for everybody")],
    )

    def rules(self, base: Rules) -> Rules:
        return replace(base, winners=int(self.cleaned_data["winners"]))


class DetailsForm(SessionForm):
    rank_sections_apart = forms.BooleanField(
        label="Rank each section on its own",
        required=False,
        help_text="Boards are compared across all sections either way.",
    )

    def rules(self, base: Rules) -> Rules:
        apart = self.cleaned_data["rank_sections_apart"]
        return replace(super().rules(base), rank_sections_apart=apart)
