"""One line as the script sends it, and a whole traveller for a browser without JavaScript."""

from dataclasses import dataclass, replace
from itertools import count, takewhile

from django import forms
from django.http import QueryDict

from scoring.actions.travellers import MovedOn, TypedLine, save_line
from scoring.bridge.notation import Choice, Context, Question, read, write
from scoring.bridge.refusal import Refusal
from scoring.models import Board, Section, User, editing
from scoring.queries.entry import EntryLine, EntryTraveller


class LineForm(forms.Form):
    id = forms.IntegerField(required=False, min_value=1, max_value=2**62)
    version = forms.IntegerField(required=False, min_value=0)
    ns = forms.CharField(required=False, max_length=20)
    ew = forms.CharField(required=False, max_length=20)
    text = forms.CharField(required=False, max_length=60)
    ditto = forms.BooleanField(required=False)
    remove = forms.BooleanField(required=False)

    def clean_version(self) -> int:
        return self.cleaned_data["version"] or 0

    def typed_line(self) -> TypedLine:
        if not self.is_valid():
            name, errors = next(iter(self.errors.items()))
            raise Refusal(f"The line's “{name}” cannot be read. {errors[0]}")
        return TypedLine(**self.cleaned_data)


@dataclass
class FormLine:
    typed: TypedLine
    was: str = "||"  # the cells as first shown: a line left alone is not read again
    stored: EntryLine | None = None
    message: str = ""
    choices: tuple[Choice, ...] = ()

    @property
    def cells(self) -> str:
        return f"{self.typed.ns}|{self.typed.ew}|{self.typed.text}"


class TravellerForm:
    """Saves every changed line or none, and keeps all the typing either way."""

    def __init__(self, traveller: EntryTraveller, spare_lines: int, data: QueryDict | None) -> None:
        self.data, self.error = data or QueryDict(), ""
        if data:
            stored = {line.id: line for line in traveller.lines}
            places = takewhile(lambda place: f"{place}-was" in data, count(1))
            self.lines = [self._sent_line(place, stored) for place in places]
            return
        self.lines = [
            FormLine(TypedLine(line.ns, line.ew, line.text, line.id, line.version), stored=line)
            for line in traveller.lines
        ] + [FormLine(TypedLine()) for _ in range(spare_lines)]
        for line in self.lines:
            line.was = line.cells

    def _sent_line(self, place: int, stored: dict[int, EntryLine]) -> FormLine:
        form, was = LineForm(self.data, prefix=str(place)), self.data.get(f"{place}-was", "")
        try:
            typed = form.typed_line()
        except Refusal as refusal:
            ns, ew, text = (form[name].value() or "" for name in ("ns", "ew", "text"))
            known = form.cleaned_data
            typed = TypedLine(ns, ew, text, known.get("id"), known.get("version") or 0)
            return FormLine(typed, was, message=str(refusal))
        return FormLine(typed, was, stored.get(typed.id or 0))

    def save(self, section: Section, board: Board, user: User | None, trick_notation: str) -> bool:
        context = Context(board.number, board.facts.vulnerability, trick_notation=trick_notation)
        try:
            with editing(section.session_id, user, f"Entered board {board.number}", "board.enter"):
                for place, line in enumerate(self.lines, 1):
                    text = line.typed.text
                    if line.cells != line.was and not line.message:
                        answer = self.data.get(f"{place}-answer", "")
                        text = _save(line, answer, context, section, board, user)
                    context = replace(context, above=text)
                if any(line.message for line in self.lines):
                    raise Refusal("See the marked lines.")
        except Refusal as refusal:
            self.error = f"Nothing is saved yet. {refusal}"
        return not self.error


def _save(
    line: FormLine, answer: str, context: Context, section: Section, board: Board, user: User | None
) -> str:
    """Returns the canonical text, or leaves a message on the line."""
    typed = replace(line.typed, remove=line.cells == "||")
    try:
        if typed.text:
            reading = read(typed.text, context)
            if isinstance(reading, Question) and answer in [c.text for c in reading.choices]:
                line.typed = replace(line.typed, text=answer)
                reading = read(answer, context)
            if isinstance(reading, Question):
                line.message, line.choices = reading
                return ""
            typed = replace(typed, text=write(reading, context.vulnerability), ditto=reading.ditto)
        save_line(section, board, user, typed)
    except MovedOn as moved:
        id_, version = (moved.row.pk, moved.row.version) if moved.row else (None, 0)
        line.typed = replace(line.typed, id=id_, version=version)
        line.message = f"{moved} Save again to keep what is typed here."
    except Refusal as refusal:
        line.message = str(refusal)
        return ""
    return typed.text
