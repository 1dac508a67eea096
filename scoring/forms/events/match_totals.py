"""One round's matches, each with a box for each team's IMPs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django import forms
from django.http import QueryDict

from scoring.actions.events.match_totals import ACTION, MOST_IMPS, clear_totals, enter_totals
from scoring.bridge.facts import MAX_NUMBER
from scoring.bridge.figures import short
from scoring.bridge.refusal import Refusal
from scoring.bridge.victory_points.scale import MOST_MATCH_BOARDS
from scoring.forms.base import Form, whole_number
from scoring.models import ClubSession, User, editing
from scoring.queries.events.match_totals import TotalsRow

SPARE_ROWS = 6
_BOXES_OF_A_MATCH = re.compile(r"imps-([0-9]+)v([0-9]+)-[0-9]+")


@dataclass(frozen=True)
class Boxes:
    row: TotalsRow | None  # none for a spare, whose teams are typed too
    teams: list[forms.BoundField]
    imps: list[forms.BoundField]

    @property
    def errors(self) -> list[Any]:
        return [error for box in (*self.teams, *self.imps) for error in box.errors]


def _box(label: str, initial: str = "") -> forms.CharField:
    attrs = {"aria-label": label, "inputmode": "decimal", "autocomplete": "off"}
    widget = forms.TextInput(attrs | {"enterkeyhint": "next"})
    return forms.CharField(required=False, max_length=10, initial=initial, widget=widget)


class MatchTotalsForm(Form):
    """Saves every changed match or none."""

    fields_stand_alone = True

    def __init__(
        self, data: QueryDict | None, rows: list[TotalsRow], takes_new: bool, boards: int | None
    ) -> None:
        """`boards` suggests the length of a new match, and is None if nobody need say."""
        super().__init__(data)
        self.matches: list[Boxes] = []
        for row in rows:
            first, second = row.numbers
            totals = [short(each) for each in row.typed] if row.typed else ["", ""]
            imps = [
                self._add(
                    f"imps-{first}v{second}-{n}", f"IMPs to team {n}, {first} v {second}", total
                )
                for n, total in zip(row.numbers, totals, strict=True)
            ]
            self.matches.append(Boxes(row, [], imps))
        for place in range(1, SPARE_ROWS * takes_new + 1):
            teams, imps = (
                [
                    self._add(f"new-{place}-{side}-{name}", f"New match {place}: {side} {words}")
                    for side in ("first", "second")
                ]
                for name, words in (("team", "team"), ("imps", "team’s IMPs"))
            )
            self.matches.append(Boxes(None, teams, imps))
        if takes_new and boards is not None:
            self.fields["boards"] = whole_number(
                "Boards in each new match",
                1,
                MOST_MATCH_BOARDS,
                required=False,
                initial=boards or None,
            )
        if gap := next((each for each in self.matches if not each.row or each.row.is_open), None):
            (gap.teams or gap.imps)[0].field.widget.attrs["autofocus"] = not data

    def _add(self, name: str, label: str, initial: str = "") -> forms.BoundField:
        self.fields[name] = _box(label, initial)
        return self[name]

    def clean(self) -> None:
        gone = {
            " v ".join(found.groups()): None
            for name, value in self.data.items()
            if value and name not in self.fields and (found := _BOXES_OF_A_MATCH.fullmatch(name))
        }
        if gone:
            raise forms.ValidationError(
                f"Nothing was saved, because this round no longer has {', '.join(gone)}. "
                "Check its matches, then send it again."
            )

    def save(self, session: ClubSession, user: User | None, round: int | None) -> bool:
        summary = (
            f"Round {round}: changed the match totals" if round else "Changed the match totals"
        )
        try:
            with editing(session, user, summary, ACTION):
                listed = [set(each.row.numbers) for each in self.matches if each.row]
                for each in self._changed():
                    with self.showing_refusals(each.imps[0].name):
                        self._save(each, session, user, round, listed)
                if self.errors:
                    raise Refusal("See the marked matches.")
        except Refusal as refusal:
            self.add_error(None, f"Nothing was saved. {refusal}")
        return not self.errors

    def _changed(self) -> Iterator[Boxes]:
        for each in self.matches:
            if any(self.cleaned_data[box.name] != box.initial for box in (*each.teams, *each.imps)):
                yield each

    def _save(
        self,
        boxes: Boxes,
        session: ClubSession,
        user: User | None,
        round: int | None,
        listed: list[set[int]],
    ) -> None:
        totals = [self.cleaned_data[box.name] for box in boxes.imps]
        if boxes.row and not any(totals):
            listed.remove(set(boxes.row.numbers))
            return clear_totals(session, user, round, set(boxes.row.numbers))
        if boxes.row:
            teams = boxes.row.numbers
        else:
            teams = [_team(self.cleaned_data[box.name]) for box in boxes.teams]
            if set(teams) in listed:
                raise Refusal(f"{teams[0]} v {teams[1]} is in this round already, further up.")
            if "boards" in self.fields and not self.cleaned_data["boards"]:
                raise Refusal("Say below how many boards it had, which sets its victory points.")
            listed.append(set(teams))
        imps = dict(zip(teams, map(_total, totals), strict=True))
        return enter_totals(session, user, round, imps, self.cleaned_data.get("boards") or 0)


def _team(text: str) -> int:
    if not (re.fullmatch("[0-9]+", text) and 1 <= int(text) <= MAX_NUMBER):
        raise Refusal(f"Give each team’s number, from 1 to {MAX_NUMBER}.")
    return int(text)


def _total(text: str) -> Fraction:
    if not text:
        raise Refusal("Give both totals. Type 0 for a team that gained no IMPs.")
    if not re.fullmatch(r"[0-9]+(\.[0-9]{1,2})?", text):
        raise Refusal(f"“{text}” is not a total. Give the IMPs gained, from 0 to {MOST_IMPS}.")
    return Fraction(text)
