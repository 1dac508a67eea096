from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict

from scoring.bridge.refusal import Refusal


class Form(forms.Form):
    @contextmanager
    def showing_refusals(self, field: str | None = None) -> Iterator[None]:
        """A refusal becomes a message beside the field, and the form keeps what was typed."""
        try:
            yield
        except Refusal as refusal:
            self.add_error(field, str(refusal))


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def radio(label: str, choices: Any, **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect, **options)


def whole_number(label: str, lowest: int, highest: int, **options: Any) -> forms.IntegerField:
    bounds = f"Give a whole number from {lowest} to {highest}."
    messages = dict.fromkeys(["invalid", "min_value", "max_value", "required"], bounds)
    return forms.IntegerField(
        label=label, min_value=lowest, max_value=highest, error_messages=messages, **options
    )


def date_field(label: str, **options: Any) -> forms.DateField:
    return forms.DateField(
        label=label,
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        error_messages={"invalid": "That is not a date. Give year, month and day, as 2025-03-10."},
        **options,
    )
