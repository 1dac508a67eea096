"""A box for each entry, or for each session of those that are not whole."""

from decimal import Decimal

from django import forms
from django.http import QueryDict

from scoring.bridge.combined.plan import LARGEST_CARRY_OVER, Slot
from scoring.bridge.combined.ranking import Status
from scoring.forms.base import Form
from scoring.models import CombinedEvent
from scoring.queries.combined.scoring import Scored


class JoinsForm(Form):
    """Each field is named by a slot's token, and holds that of the entry that it counts for."""

    fields_stand_alone = True

    def __init__(self, data: QueryDict | None, scored: Scored) -> None:
        super().__init__(data)
        combined, self.scored = scored.combined, scored
        self.likely: dict[Slot, list[Slot]] = {}
        for one, other in combined.doubts:
            self.likely.setdefault(one, []).append(other)
            self.likely.setdefault(other, []).append(one)
        for entry in sorted(combined.entries, key=lambda each: each.slot not in self.likely):
            is_open = entry.status is Status.MISSED or entry.slot in self.likely
            for outing in entry.outings.values():
                if is_open or outing.slot in combined.plan.ties:
                    self._add(outing.slot, entry.slot)

    def _add(self, slot: Slot, entry: Slot) -> None:
        scored, likely = self.scored, self.likely.get(entry, [])
        tied = scored.combined.plan.ties.get(slot)
        free = [each.slot for each in scored.combined.entries if slot.session not in each.outings]
        others = dict.fromkeys([*([tied] if tied and tied != slot else []), *likely, *free])
        token = scored.tokens[slot]
        own = [("", "Played for themselves")]
        if likely or tied:
            own = [("", "Not settled"), (token, "Played for themselves")]
        self.fields[token] = forms.ChoiceField(
            label=scored.who(slot),
            choices=own + [(scored.tokens[s], f"Counts for {scored.who(s)}") for s in others],
            required=False,
            help_text=f"May be {', or '.join(map(scored.who, likely))}." if likely else "",
            error_messages={"invalid_choice": "That entry is no longer short of this session."},
        )
        self.initial[token] = scored.tokens[tied] if tied else ""


class CarryOversForm(Form):
    fields_stand_alone = True

    def __init__(self, data: QueryDict | None, event: CombinedEvent, scored: Scored) -> None:
        super().__init__(data)
        # A lost one would come back with its session, on top of the one typed in its place.
        self.tokens = list(scored.lost(event.carry_overs))
        bounds = f"Give a number from −{LARGEST_CARRY_OVER:,} to {LARGEST_CARRY_OVER:,}."
        for entry in sorted(
            scored.combined.entries, key=lambda e: (e.slot.session, e.slot.key.order)
        ):
            if entry.status is Status.NOT_IN_FINAL:
                continue
            own = [scored.tokens[each.slot] for each in entry.outings.values()]
            self.tokens += own
            self.fields[token := scored.tokens[entry.slot]] = forms.DecimalField(
                label=scored.who(entry.slot),
                min_value=-LARGEST_CARRY_OVER,
                max_value=LARGEST_CARRY_OVER,
                decimal_places=4,
                required=False,
                error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], bounds),
            )
            self.initial[token] = sum(Decimal(event.carry_overs.get(t, 0)) for t in own) or None

    @property
    def amounts(self) -> dict[str, str]:
        """Two entries that have since been joined may each have had one, and now have their sum."""
        typed = {token: f"{amount:f}" for token, amount in self.cleaned_data.items() if amount}
        return dict.fromkeys(self.tokens, "") | typed
