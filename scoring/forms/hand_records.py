from django import forms

from scoring.bridge.refusal import Refusal
from scoring.formats.reading import MAX_FILE_BYTES, Reading, read_session
from scoring.forms.base import Form


class HandRecordForm(Form):
    file = forms.FileField(
        label="PBN file from the dealing program",
        allow_empty_file=True,  # the reader has the better message
        error_messages={"required": "Choose the file."},
    )

    def reading(self) -> Reading:
        file = self.cleaned_data["file"]
        reading = read_session(file.read(MAX_FILE_BYTES + 1), file.name)
        if not reading.facts.deals:
            raise Refusal(f"{file.name}: The file has no deals.")
        return reading
