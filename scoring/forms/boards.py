import re

from django import forms

from scoring.bridge.facts import MAX_BOARDS, MAX_NUMBER
from scoring.forms.base import Form, whole_number


class AddBoardsForm(Form):
    numbers = forms.CharField(label="Add boards", help_text="One number, or a run such as 25-27.")

    def clean_numbers(self) -> range:
        found = re.fullmatch(
            r"(\d{1,4})(?:\s*(?:-|–|to)\s*(\d{1,4}))?", self.cleaned_data["numbers"]
        )
        numbers = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
        if not numbers or numbers.start == 0:
            raise forms.ValidationError("Give a board number from 1 up, or a run such as 25-27.")
        if len(numbers) > MAX_BOARDS:
            raise forms.ValidationError(f"A session can have {MAX_BOARDS} boards at most.")
        return numbers


class BoardForm(Form):
    number = whole_number(
        "Board number",
        1,
        MAX_NUMBER,
        help_text="Its results go with it. Those typed as contracts follow the new vulnerability.",
    )
