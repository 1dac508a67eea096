from typing import Any

from scoring.bridge.facts import MAX_BOARDS
from scoring.bridge.movements.catalogue import MOST_TABLES, Spec
from scoring.bridge.movements.event_offers import sizes_of
from scoring.bridge.movements.individual.catalogue import build_individual
from scoring.bridge.movements.individual.seating import Individual
from scoring.bridge.movements.movement import Movement
from scoring.bridge.movements.teams.catalogue import build_teams
from scoring.bridge.movements.teams.seating import ROUND_ROBIN, WHIST
from scoring.forms.base import Form, radio, whole_number
from scoring.models import Section


class EventMovementForm(Form):
    """For teams or an individual."""

    layout: Movement | Individual

    def __init__(self, data: Any, section: Section) -> None:
        super().__init__(data)
        event, movement = section.session.rules.event, section.movement
        if event.kind.has_teams:
            self.fields["movement"] = radio(
                "Movement",
                [("whist", WHIST), ("round-robin", f"{ROUND_ROBIN}, or head-to-head")],
                initial="whist" if movement and movement.name == WHIST else "round-robin",
            )
        self.fields["entrants"] = whole_number(
            f"{event.kind.entrant.capitalize()}s",
            *sizes_of(event),
            initial=section.entrants.count(),
            help_text="They are numbered from 1. Any with a higher number leave the session.",
        )
        self.fields["rounds"] = whole_number(
            "Rounds",
            1,
            MOST_TABLES,
            initial=movement and movement.rounds,
            required=False,
            help_text="Leave it empty for the whole movement.",
        )
        self.fields["boards_per_round"] = whole_number(
            "Boards a round", 1, MAX_BOARDS, initial=movement and len(movement.seatings[0].boards)
        )

    def clean(self) -> None:
        if self.errors:
            return
        size = [self.cleaned_data[name] for name in ("entrants", "rounds", "boards_per_round")]
        kind = self.cleaned_data.get("movement")
        with self.showing_refusals():
            self.layout = build_teams(Spec(kind, *size)) if kind else build_individual(*size)
