"""Starting a night from one number: the pairs who have come."""

import datetime
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from scoring.actions.sections import Layout
from scoring.bridge.facts import MAX_BOARDS
from scoring.bridge.movements.individual.seating import Individual
from scoring.bridge.movements.offers import FEWEST_PAIRS, MOST_PAIRS, Offer, offers
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Method, Rules
from scoring.bridge.swiss.seating import SwissField
from scoring.forms.base import Form, date_field, radio, whole_number
from scoring.forms.chooser import USUAL_BOARDS
from scoring.forms.layout import FIRST_TIME, NO_MOVEMENT, LayoutForm, answers_for
from scoring.forms.regular_session import WINNERS, copies_field, method_field
from scoring.forms.session import at_tables_field
from scoring.models import Club, RegularSession
from scoring.models.club import NAME_LENGTH
from scoring.queries.tonight import last_set_up, was_at_tables


@dataclass(frozen=True)
class Choice:
    """One of our offers, or one of the club's own movements."""

    answers: dict[str, Any]  # for a `LayoutForm`
    offer: Offer | None = None
    name: str = ""

    @property
    def key(self) -> str:
        return "/".join(map(str, self.answers.values()))


class Plan(NamedTuple):
    rules: Rules
    layout: Layout | Individual | SwissField
    setup: dict[str, Any]


class HeadCountForm(Form):
    """What starting any kind of event asks, and which of its offers was picked."""

    starts_from_stored = False
    shaping: tuple[str, ...]  # the answers that the offers follow from, the head count first
    choices: list[Any]  # each has a `key`
    club: Club
    regular: RegularSession | None
    today: datetime.date

    title = forms.CharField(label="Event", max_length=NAME_LENGTH)
    date = date_field("Date played")
    about_boards = whole_number("Boards, about", 1, MAX_BOARDS)
    weekly = forms.BooleanField(label="Run this every week, on the same day", required=False)
    at_tables = at_tables_field()

    @property
    def head_count(self) -> forms.BoundField:
        return self[self.shaping[0]]

    @property
    def offered_for(self) -> str:
        """Goes with the offers, so that one made for other numbers is never started."""
        answers = (str(self.cleaned_data[name]) for name in self.shaping)
        return "/".join(answers) if self.choices else ""

    @property
    def picked(self) -> Any:
        if self.data.get("offered_for") != self.offered_for:
            return None
        return next((each for each in self.choices if each.key == self.data.get("offer")), None)

    @property
    def selected(self) -> Any:
        return self.picked or next(iter(self.choices), None)

    @property
    def is_off_day(self) -> bool:
        """Then the date may well not be today's, so it is shown."""
        return self.regular is not None and self.regular.weekday != self.today.isoweekday()

    @property
    def shows_more(self) -> bool:
        """What was changed, or is wrong, is not folded away."""
        return self.is_bound and bool({*self.errors, *self.changed_data} - self._up_front())

    def _up_front(self) -> set[str]:
        up_front = {self.shaping[0], "weekly", "at_tables", *([] if self.regular else ["title"])}
        return up_front | ({"date"} if self.is_off_day or not self.regular else set())


class StartForm(HeadCountForm):
    shaping = ("pairs", "about_boards", "winners", "copies")

    pairs = whole_number("How many pairs have come?", FEWEST_PAIRS, MOST_PAIRS)
    copies = copies_field()
    method = method_field()
    winners = radio("Winners", WINNERS, required=False)
    numbering = LayoutForm.base_fields["numbering"]

    def __init__(
        self,
        data: QueryDict | None,
        club: Club,
        regular: RegularSession | None,
        today: datetime.date,
        pairs: str = "",
    ) -> None:
        """With `pairs`, as from the club's page, it makes its offers at once."""
        self.club, self.regular, self.today = club, regular, today
        self.choices: list[Choice] = []
        initial = self._usual_answers()
        super().__init__(data or ({**initial, "pairs": pairs} if pairs else None), initial=initial)
        if regular:
            del self.fields["weekly"]

    def _usual_answers(self) -> dict[str, Any]:
        regular, last = self.regular, last_set_up(self.club, self.regular)
        setup = last.setup if last else {}
        # With no movement the numbering describes the travellers, not the club's habit.
        habit = setup.get("numbering") if setup.get("movement") != NO_MOVEMENT else None
        answers = {"date": self.today, "numbering": habit or FIRST_TIME["numbering"]}
        answers["at_tables"] = was_at_tables(last)
        if regular:
            return answers | {
                "title": regular.name,
                "about_boards": regular.boards,
                "copies": regular.copies,
                "method": regular.method,
                "winners": regular.winners or "",
            }
        is_first = not self.club.regular_sessions.exists()
        is_taken = self.club.regular_sessions.filter(weekday=self.today.isoweekday()).exists()
        return answers | {
            "title": "Special Pairs" if is_taken else f"{self.today:%A} Pairs",
            "about_boards": setup.get("about_boards", USUAL_BOARDS),
            "method": self.club.rules.method.value,
            "winners": "",
            "weekly": is_first,
        }

    def clean(self) -> None:
        if self.errors.keys() & self.shaping:
            return
        pairs, boards, winners, copies = (self.cleaned_data[name] for name in self.shaping)
        with self.showing_refusals("pairs"):
            offered = offers(pairs, boards, int(winners or 0) or None, copies)
            self.choices = [Choice(answers_for(offer), offer) for offer in offered]
            self.choices += self._own_movements(pairs)

    def _own_movements(self, pairs: int) -> list[Choice]:
        """Those that seat this many."""
        return [
            Choice({"movement": f"saved-{saved.pk}"}, name=saved.name)
            for saved in self.club.movements.all()
            if len(saved.movement.pairs) == pairs
        ]

    def plan(self, choice: Choice) -> Plan:
        if not (layout_form := self.layout_form(choice)).is_valid():
            raise Refusal("That movement can no longer be used. Choose another.")
        setup = {name: a for name, a in layout_form.cleaned_data.items() if a is not None}
        setup["natural_winners"] = layout_form.natural_winners
        return Plan(self.rules_for(layout_form, choice), layout_form.layout, setup)

    def layout_form(self, choice: Choice) -> LayoutForm:
        answers: Any = choice.answers | {"numbering": self.cleaned_data["numbering"]}
        return LayoutForm(answers, self.club)

    def rules_for(self, layout_form: LayoutForm, choice: Choice) -> Rules:
        """An offer says how many winners it has. The club's own movement can be asked for one."""
        asked_for_one = choice.offer is None and self.cleaned_data["winners"] == "1"
        return replace(
            (self.regular or self.club).rules,
            method=Method(self.cleaned_data["method"]),
            winners=1 if asked_for_one else layout_form.natural_winners,
        )

    def as_regular(self) -> RegularSession:
        answers = self.cleaned_data
        return RegularSession(
            club=self.club,
            name=answers["title"],
            weekday=answers["date"].isoweekday(),
            method=answers["method"],
            boards=answers["about_boards"],
            copies=answers["copies"],
            winners=int(answers["winners"] or 0) or None,
        )
