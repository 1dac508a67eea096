from scoring.bridge.refusal import Refusal
from scoring.formats.reading import MAX_FILE_BYTES, Reading, read_session
from scoring.forms.base import Form, file_field


class HandRecordForm(Form):
    file = file_field("File from the dealing program: .pbn, .dup, .dlm, .bri, .dge or .lin")

    def reading(self) -> Reading:
        file = self.cleaned_data["file"]
        reading = read_session(file.read(MAX_FILE_BYTES + 1), file.name)
        if not reading.facts.deals:
            raise Refusal(f"{file.name}: The file has no deals.")
        return reading
