"""Adding one of the club's own movements."""

from django import forms

from scoring.forms.base import Form, file_field, whole_number
from scoring.models.club import NAME_LENGTH


class MovementNameForm(Form):
    name = forms.CharField(
        label="Name",
        max_length=NAME_LENGTH,
        help_text="As the scorers know it, such as “Blue cards, 6 tables”.",
        error_messages={"required": "Give the movement a name."},
    )


class UploadForm(MovementNameForm):
    file = file_field("Table, saved as CSV")
    copies = whole_number(
        "Copies of each board", 1, 9, required=False, initial=1, help_text="A web movement has 2."
    )
