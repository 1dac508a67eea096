"""Who sits each way for a team, in one round or from it onwards."""

from collections.abc import Mapping
from typing import Any

from django import forms

from scoring.bridge.seats import Side
from scoring.forms.base import Form, radio
from scoring.queries.events.line_ups import LineUp, Turn

_SEATS = [*((side.value, side.words) for side in Side), ("out", "Out")]


class LineUpForm(Form):
    onwards = forms.BooleanField(required=False)

    def __init__(
        self, data: Any, names: Mapping[int, str], line_ups: Mapping[Turn, LineUp], turn: Turn
    ) -> None:
        super().__init__(data, initial={"onwards": True})
        self._names, self._from_here = names, [each for each in line_ups if each >= turn]
        sides = {place: side.value for side in Side for place in line_ups[turn].places(side)}
        for place, name in names.items():
            self.fields[f"place_{place}"] = radio(name, _SEATS, initial=sides.get(place, "out"))
        self.fields["onwards"].label = f"And every later {'round' if turn.round else 'match'}"
        later = [line_ups[each].places(side) for each in self._from_here for side in Side]
        self.around = (names, self._from_here, later)
        if len(self._from_here) == 1:
            del self.fields["onwards"]

    def players(self) -> list[forms.BoundField]:
        return [self[f"place_{place}"] for place in self._names]

    @property
    def turns(self) -> list[Turn]:
        return self._from_here if self.cleaned_data.get("onwards") else self._from_here[:1]

    @property
    def places(self) -> dict[Side, list[int]]:
        sat = {place: self.cleaned_data[f"place_{place}"] for place in self._names}
        return {side: [place for place in sat if sat[place] == side] for side in Side}
