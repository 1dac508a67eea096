"""What a director should look at in an event, with its drafts counted in."""

from typing import NamedTuple

from scoring.bridge.refusal import Refusal
from scoring.models import CombinedEvent
from scoring.queries.combined.events import sessions_in, why_out
from scoring.queries.combined.scoring import score_event


class LooseEnds(NamedTuple):
    notes: list[str]
    joins: int = 0  # that are in doubt, or are tied and no longer hold


def loose_ends(event: CombinedEvent) -> LooseEnds:
    notes = [
        f"“{each}” is {why}, so it does not count."
        for each in sessions_in(event)
        if (why := why_out(each))
    ]
    try:
        scored = score_event(event, with_drafts=True)
    except Refusal as refusal:
        return LooseEnds([*notes, str(refusal)])
    if scored is None:
        return LooseEnds(notes)
    if scored.lost(event.carry_overs):
        notes.append(
            "Some carry-overs were typed for a session that no longer counts, and are left out. "
            "Restore it, or check the carry-overs and save them again."
        )
    combined = scored.combined
    return LooseEnds(notes + combined.warnings, len(combined.doubts) + len(combined.lapsed_ties))
