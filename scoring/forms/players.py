from typing import Any

from django import forms

from scoring.actions.players import name_key
from scoring.forms.base import Form, radio
from scoring.models import Club, Player
from scoring.models.club import NAME_LENGTH, NUMBER_LENGTH
from scoring.queries.roster import listed_players


class PlayerForm(Form):
    name = forms.CharField(max_length=NAME_LENGTH, widget=forms.TextInput({"autocomplete": "off"}))
    national_number = forms.CharField(
        label="Membership number",
        max_length=NUMBER_LENGTH,
        required=False,
        help_text="Optional, and never public.",
    )

    def __init__(self, data: Any, club: Club, player: Player | None = None) -> None:
        initial = player and {"name": player.name, "national_number": player.national_number}
        super().__init__(data, initial=initial or {})
        self.club = club

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if "&" in name:
            raise forms.ValidationError("Give one player’s name.")
        return name

    def clean(self) -> None:
        name = self.cleaned_data.get("name", "")
        key, names = name_key(name), listed_players(self.club).values_list("name", flat=True)
        if key != name_key(self.initial.get("name", "")) and key in map(name_key, names):
            self.fields["namesake"] = forms.BooleanField(
                label="Save it all the same", required=False
            )
            if "namesake" not in self.data:
                self.add_error("name", f"There is a player called {name} already.")


class MergeForm(Form):
    def __init__(self, data: Any, usual_first: list[Player]) -> None:
        super().__init__(data, initial={"kept": usual_first[0].pk})
        alike = len({player.name for player in usual_first}) == 1
        names = [(p.pk, p.name + f" #{p.pk}" * alike) for p in usual_first]
        self.fields["kept"] = radio("Name to keep", names)


class EraseForm(Form):
    understood = forms.BooleanField(
        label="I understand that this cannot be undone",
        error_messages={"required": "Tick the box to erase this person."},
    )
