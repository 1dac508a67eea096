import datetime

from django import forms
from django.http import QueryDict
from django.utils import timezone

from scoring.forms.base import Form, date_field, radio
from scoring.forms.national.charge_code import charge_code_field
from scoring.models import Club
from scoring.models.club import NAME_LENGTH, NUMBER_LENGTH

_DAYS_OFFERED = 6  # so that this week's sessions are listed, and no imported history


class NationalForm(Form):
    national_body = radio(
        "Results are sent to",
        [("", "No national body"), *Club.Body.choices],
        required=False,
        help_text="This chooses the layout of the club’s USEBIO files.",
    )
    national_number = forms.CharField(
        label="The club’s number with it", max_length=NUMBER_LENGTH, required=False
    )
    country = forms.CharField(max_length=60, required=False, help_text="Such as England.")
    charge_code = charge_code_field(
        "Usual charge code", "New sessions take it, unless their regular session has its own."
    )
    sends_from = date_field(
        "List sessions to send from",
        required=False,
        help_text="Earlier ones are not asked for. Empty lists every published session.",
    )
    contact_name = forms.CharField(label="Name", max_length=NAME_LENGTH, required=False)
    contact_phone = forms.CharField(label="Telephone", max_length=NUMBER_LENGTH, required=False)
    contact_email = forms.EmailField(
        label="Email",
        max_length=NAME_LENGTH,
        required=False,
        widget=forms.TextInput({"inputmode": "email", "autocapitalize": "none"}),
    )

    def __init__(self, data: QueryDict | None, club: Club) -> None:
        initial = forms.model_to_dict(club) | {"charge_code": club.rules.charge_code}
        if not (club.national_body or club.sends_from):
            initial["sends_from"] = timezone.localdate() - datetime.timedelta(_DAYS_OFFERED)
            initial["charge_code"] = initial["charge_code"] or "10"
        super().__init__(data, initial=initial)

    def fill(self, club: Club) -> None:
        answers = dict(self.cleaned_data)
        code = answers.pop("charge_code")
        if not answers["national_body"]:  # or a code would go on acting out of sight
            code, answers["sends_from"] = "", club.sends_from
        club.stored_rules = club.stored_rules | {"charge_code": code}
        for name, value in answers.items():
            setattr(club, name, value)
