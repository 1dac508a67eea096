"""From an event's records to the engine's ranking. It has hidden names, so is for staff alone."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from scoring.bridge.combined.plan import Plan, Slot, Total
from scoring.bridge.combined.ranking import Combined, combine
from scoring.formats.combined import comparable
from scoring.models import ClubSession, CombinedEvent
from scoring.queries.combined.events import sessions_in
from scoring.queries.results import one_moment, results_of


@dataclass(frozen=True)
class Scored:
    combined: Combined
    sessions: list[ClubSession]  # those that are in
    numbers: list[int]  # of each among all the event's, from 1
    tokens: dict[Slot, str]  # as the event stores them

    def lost(self, tokens: Iterable[str]) -> set[str]:
        """Those whose session or entrant has gone."""
        return set(tokens) - set(self.tokens.values())

    def label(self, slot: Slot) -> str:
        """“pair 3EW”."""
        facts = self.combined.sessions[slot.session].facts
        return f"{facts.rules.event.kind.entrant} {facts.label(slot.key)}"

    def who(self, slot: Slot) -> str:
        entrant = self.combined.sessions[slot.session].facts.entrant_by_key[slot.key]
        where = f"{self.label(slot)} in session {self.numbers[slot.session]}"
        return f"{entrant.name or entrant.names or 'No names'} ({where})"


def score_event(event: CombinedEvent, *, with_drafts: bool = False) -> Scored | None:
    """None until a session is in. Refuses sessions that can no longer be added up."""
    with one_moment():
        found = [
            (number, session, results)
            for number, session in enumerate(sessions_in(event), 1)
            if not session.deleted_at and (with_drafts or session.is_published)
            if (results := results_of(session, for_staff=True)).has_scores
        ]
    if not found:
        return None
    numbers, sessions, scored = map(list, zip(*found, strict=True))
    tokens = {
        Slot(at, key): f"{session.pk}-{entrant.id}"
        for at, (_, session, results) in enumerate(found)
        for key, entrant in results.facts.entrant_by_key.items()
    }
    slots = {token: slot for slot, token in tokens.items()}
    plan = Plan(
        Total(event.total),
        sum(number <= event.qualifying for number in numbers),
        event.carries,
        # In an order of our own, since PostgreSQL keeps none.
        {slots[t]: slots[to] for t, to in sorted(event.ties.items()) if {t, to} <= slots.keys()},
        {slots[t]: Fraction(amount) for t, amount in event.carry_overs.items() if t in slots},
    )
    combined = combine(scored, plan, comparable, [f"“{each}”" for each in sessions])
    return Scored(combined, sessions, numbers, tokens)
