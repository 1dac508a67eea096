from django import forms
from django.http import QueryDict

from scoring.bridge.rules import MOST_SWISS_BOARDS, OddSide
from scoring.bridge.swiss.seating import draw_as_typed, odd_side_in, sides_in
from scoring.forms.base import Form, radio, whole_number
from scoring.queries.events.draw_sheet import named
from scoring.queries.events.swiss import Swiss

LONGEST_TYPED = 8_000
STEPS = ("propose", "random", "reopen", "swap", "type", "discard", "show", "take-back")


class DrawForm(Form):
    """Serves every button on the director's draw page. Each sends only its own fields."""

    starts_from_stored = False
    if_around_changed = (
        "Nothing was done, because the draw or the totals changed while you had the page open. "
        "This is how they stand now."
    )

    step = forms.ChoiceField(choices=[(step, step) for step in STEPS])
    round = forms.IntegerField(min_value=1)
    despite_unfinished = forms.BooleanField(label="Draw without their points", required=False)
    boards = whole_number("Boards in a round", 1, MOST_SWISS_BOARDS, required=False)
    typed = forms.CharField(
        label="One match to a line",
        help_text="Such as 1 v 2. A number alone has the bye.",
        max_length=LONGEST_TYPED,
        required=False,
        widget=forms.Textarea({"rows": 6}),
    )

    def __init__(self, data: QueryDict | None, swiss: Swiss) -> None:
        proposal = swiss.proposal
        number = proposal.number if proposal else swiss.last + 1
        initial: dict[str, object] = {}
        if not swiss.rules.boards_per_round:
            initial["boards"] = swiss.usual_length or ""
        odds = self._odd_sides(swiss, number)
        if proposal:
            initial |= {"typed": draw_as_typed(proposal.draw)}
            initial |= {"odd": proposal.odd if proposal.odd in odds else ""}
        if data is not None:  # the other buttons' fields keep their values
            kept = {name: value for name, value in initial.items() if name not in data}
            super().__init__(kept | data.dict())
        else:
            super().__init__(initial=initial)
        # With no proposal, new scores are welcome: the draw is about to be made on them.
        self.around = (swiss.last, swiss.shown(swiss.last), proposal)
        self.around += (swiss.digest(number),) if proposal else ()

        names = {key.number: named(each).name for key, each in swiss.facts.entrant_by_key.items()}
        sides = sorted(sides_in(proposal.draw)) if proposal else []
        choices = [("", "Choose"), *((n, f"{n} {names.get(n, '')}".strip()) for n in sides)]
        for name, label in (("one", f"Swap {swiss.noun}"), ("other", f"with {swiss.noun}")):
            self.fields[name] = forms.TypedChoiceField(
                label=label, choices=choices, coerce=int, required=False
            )
        if len(odds) > 1:
            choices = [(odd.value, odd.words) for odd in odds]
            self.fields["odd"] = radio("For the odd team", choices, required=False)
            self.fields["typed"].help_text += " Three numbers are a triangle."

    @staticmethod
    def _odd_sides(swiss: Swiss, number: int) -> list[OddSide]:
        sides = len(swiss.field(number))
        possible = (odd for odd in OddSide if odd_side_in(number, sides, swiss.rules, odd) is odd)
        return list(possible) if sides % 2 else []
