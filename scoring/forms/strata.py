from django import forms
from django.http import QueryDict

from scoring.bridge.strata import LETTERS, TOP
from scoring.forms.base import Form
from scoring.models import Club, ClubSession
from scoring.models.club import GRADE_LENGTH
from scoring.models.snapshot import Snapshot
from scoring.models.stored_strata import ranked_model, strata_by_grade
from scoring.queries.sheets import Sheets

USUAL_LETTERS = LETTERS[:4]  # a file may have more
LONGEST_LIST = 1_000


class ClubStrataForm(Form):
    def __init__(self, data: QueryDict | None, club: Club) -> None:
        super().__init__(data)
        for letter in USUAL_LETTERS:
            self.fields[letter] = forms.CharField(
                label=f"Grades in stratum {letter}",
                max_length=LONGEST_LIST,
                required=False,
                initial=", ".join(club.strata.get(letter, ())),
            )

    def clean(self) -> None:
        for letter, listed in self.grades().items():
            if any(len(grade) > GRADE_LENGTH for grade in listed):
                self.add_error(letter, f"A grade can have {GRADE_LENGTH} letters at most.")

    def grades(self) -> dict[str, list[str]]:
        return {
            letter: [" ".join(grade.split()) for grade in text.split(",") if grade.strip()]
            for letter, text in self.cleaned_data.items()
        }


class SessionStrataForm(Form):
    fields_stand_alone = True
    stratified = forms.BooleanField(label="Rank this session in strata", required=False)
    regrade = forms.BooleanField(
        label="Take today’s grades",
        required=False,
        help_text="A grade or the club’s strata have changed since these players were named.",
    )

    def __init__(self, data: QueryDict | None, session: ClubSession) -> None:
        super().__init__(data, initial={"stratified": session.stratified})
        records = ranked_model(session).objects.filter(session=session).select_related("section")
        stored = {record.key: record for record in records}
        due, is_outdated = strata_by_grade(session, Snapshot.of(session.pk)), False
        self.boxes = []
        for key, shown in Sheets(session).entrants.items():
            record = stored[key]
            is_kept = session.stratified and not record.stratum_is_set
            graded = (record.stratum or TOP) if is_kept else due[record.pk]
            is_outdated |= graded != due[record.pk]
            letters = sorted({*USUAL_LETTERS, record.stratum or TOP})
            self.fields[name := f"stratum-{record.pk}"] = forms.ChoiceField(
                label=shown.names,
                choices=[("", f"{graded}, by grade"), *((each, each) for each in letters)],
                required=False,
                initial=record.stratum * record.stratum_is_set,
            )
            self.boxes.append((shown.label, name))
        if not is_outdated:
            del self.fields["regrade"]

    def rows(self) -> list[tuple[str, forms.BoundField]]:
        return [(label, self[name]) for label, name in self.boxes]

    def chosen(self) -> dict[int, str]:
        sent = (name for _, name in self.boxes if name in self.data)
        return {int(name.removeprefix("stratum-")): self.cleaned_data[name] for name in sent}
