from typing import Any

from django import forms

from scoring.bridge.dealing import MOST_BOARDS
from scoring.forms.base import Form, date_field, whole_number
from scoring.models.club import NAME_LENGTH


class DealForm(Form):
    starts_from_stored = False

    title = forms.CharField(label="Session", max_length=NAME_LENGTH)
    date = date_field("Date of play")
    boards = whole_number(
        "Boards",
        1,
        MOST_BOARDS,
        help_text="Deal the most that you may need. Spare ones do no harm.",
    )


class DealAgainForm(Form):
    boards = whole_number("Boards", 1, MOST_BOARDS)
    despite_copies = forms.BooleanField(
        label="The files, sheets and boards made from the old deals will not be used",
        error_messages={"required": "This set has been downloaded or printed. Tick to deal again."},
    )

    def __init__(self, *args: Any, has_copies: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        if not has_copies:
            del self.fields["despite_copies"]
