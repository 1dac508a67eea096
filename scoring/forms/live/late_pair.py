"""How an extra pair is to join, among the ways that fit."""

from typing import Any

from django import forms

from scoring.bridge.movements.late_pairs import Way
from scoring.forms.base import Form, radio
from scoring.queries.live.late_pair import Plan, Room

NAMES = {
    Way.EMPTY_SEAT: "The empty seat",
    Way.ROVER: "A rover",
    Way.APPENDIX: "An appendix",
    Way.ADDED_TABLE: "An added table",
}
_MEANINGS = {
    Way.EMPTY_SEAT: "They play whoever would have sat out.",
    Way.ROVER: "They take one North-South pair’s seats in each round, and that pair sits out.",
    Way.APPENDIX: "Only before the first move. It needs another table, and both directions move. "
    "One East-West pair sits out in each round, unless a second pair comes.",
    Way.ADDED_TABLE: "They play the pair that the rover displaces, sharing its table’s boards.",
}


class LatePairForm(Form):
    starts_from_stored = False
    if_around_changed = (
        "Nothing was saved, because the pairs or the movement changed while you had the page open. "
        "Someone else may have added this pair. If it is another, send this again."
    )

    def __init__(self, data: Any, room: Room, plans: list[Plan]) -> None:
        super().__init__(data)
        self.around = (room.section.stored_movement, sorted(room.pairs))
        self.fields["way"] = radio(
            "How they join",
            [
                (p.way, f"{NAMES[p.way]}, as pair {p.pair.label()}. {_MEANINGS[p.way]}")
                for p in plans
            ],
            initial=plans[0].way,
            error_messages={"invalid_choice": "That no longer fits. Choose again."},
        )
        earliest, begun = plans[0].first_round, room.begun[0]
        self.fields["round"] = forms.TypedChoiceField(
            label="First round they play",
            choices=[(n, f"Round {n}") for n in range(earliest, room.last_round + 1)],
            coerce=int,
            initial=min(max(earliest, begun + 1), room.last_round),
            help_text=(f"Round {begun} has begun." if begun else "No result is in yet.")
            + " Results lag behind play, so check which round the room has reached.",
            error_messages={
                "invalid_choice": f"They can start from round {earliest} to round "
                f"{room.last_round}, as play now stands. Choose again."
            },
        )
