"""Starting teams, a Swiss or an individual from the number who have come."""

import datetime
from dataclasses import replace
from typing import Any

from django.http import QueryDict

from scoring.actions.sections import NoMovement
from scoring.bridge.facts import MAX_BOARDS
from scoring.bridge.movements.event_offers import EventOffer, Wanted, event_offers, sizes_of
from scoring.bridge.rules import MOST_SWISS_ROUNDS, Event, Rules
from scoring.forms.base import whole_number
from scoring.forms.chooser import USUAL_BOARDS
from scoring.forms.events.rules import EventRulesForm
from scoring.forms.regular_session import rules_to_start_from, rules_to_store
from scoring.forms.rules import RulesForm
from scoring.forms.start import HeadCountForm, Plan
from scoring.models import Club, RegularSession
from scoring.queries.tonight import last_set_up, was_at_tables


class EventStartForm(HeadCountForm):
    shaping = ("entrants", "about_boards", "rounds", "round_length")

    rounds = whole_number("Rounds", 1, MOST_SWISS_ROUNDS, required=False)
    round_length = whole_number("Boards a round", 1, MAX_BOARDS, required=False)

    def __init__(
        self,
        data: QueryDict | None,
        club: Club,
        regular: RegularSession | None,
        today: datetime.date,
        event: Event,
        entrants: str = "",
    ) -> None:
        """With `entrants`, as from the club's page, it makes its offers at once."""
        self.club, self.regular, self.today, self.event = club, regular, today, event
        self.choices: list[EventOffer] = []
        last = last_set_up(club, regular, event)
        initial = {
            "title": regular.name if regular else f"{today:%A} {event.kind.title.title()}",
            "date": today,
            "about_boards": regular.boards if regular else USUAL_BOARDS,
            "at_tables": was_at_tables(last),
        }
        if last and not regular:
            initial["about_boards"] = last.setup.get("about_boards", USUAL_BOARDS)
        asked = {**initial, "entrants": entrants} if entrants else None
        super().__init__(data or asked, initial=initial)
        question = f"How many {event.kind.entrant}s have come?"
        self.fields["entrants"] = whole_number(question, *sizes_of(event))
        for name in ("rounds", "round_length"):
            self.fields[name].widget.attrs["placeholder"] = "Any"
        if regular:
            del self.fields["weekly"]
        usual = regular.rules if regular else rules_to_start_from(club, event, last)
        self.event_rules_form = EventRulesForm(data, usual)
        # A script sends no rules, and gets the usual ones.
        self.rules_form = RulesForm(data if data and "masterpoints" in data else None, usual)

    def clean(self) -> None:
        if not self.errors.keys() & self.shaping:
            wanted = Wanted(self.event, *(self.cleaned_data[name] for name in self.shaping))
            with self.showing_refusals("entrants"):
                self.choices = event_offers(wanted)

    @property
    def _rules_forms(self) -> list[Any]:
        return [form for form in (self.rules_form, self.event_rules_form) if form.is_bound]

    @property
    def has_wrong_rules(self) -> bool:
        return any(form.errors for form in self._rules_forms)

    def is_valid(self) -> bool:
        return super().is_valid() and not self.has_wrong_rules

    def _up_front(self) -> set[str]:
        return super()._up_front() | {"about_boards"}

    @property
    def shows_more(self) -> bool:
        return super().shows_more or any(f.errors or f.has_changed() for f in self._rules_forms)

    @property
    def rules(self) -> Rules:
        """As answered so far."""
        rules = self.rules_form.current
        if self.has_wrong_rules:
            return rules
        rules = self.rules_form.rules() if self.rules_form.is_bound else rules
        return self.event_rules_form.rules(rules) if self.event_rules_form.is_bound else rules

    def plan(self, offer: EventOffer) -> Plan:
        rules, teams = self.rules, self.cleaned_data["entrants"]
        if self.event.kind.is_swiss:
            rules = replace(
                rules, planned_rounds=offer.rounds, boards_per_round=offer.boards_per_round
            )
        layout = offer.layout or NoMovement(offer.length, numbered_apart=True, teams=teams)
        return Plan(rules, layout, {})

    def as_regular(self) -> RegularSession:
        answers, rules = self.cleaned_data, self.rules
        return RegularSession(
            club=self.club,
            name=answers["title"],
            weekday=answers["date"].isoweekday(),
            method=rules.method.value,
            boards=answers["about_boards"],
            stored_rules=rules_to_store(rules, self.club),
        )
