"""The step before the layout form: from the pairs who came to a movement that suits them."""

from typing import Any

from django import forms
from django.http import QueryDict

from scoring.actions.sections import Layout, NoMovement
from scoring.bridge.facts import MAX_BOARDS
from scoring.bridge.figures import counted
from scoring.bridge.movements.offers import FEWEST_PAIRS, MOST_PAIRS, Offer, offers
from scoring.forms.base import Form, whole_number
from scoring.forms.layout import answers_for

USUAL_BOARDS = 24
_WISHES = ("wanted_winners", "board_copies")


def _wish(label: str, choices: list[tuple[str, str]]) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, empty_value=None, required=False
    )


class ChooserForm(Form):
    """Shares a page's one <form>, so that asking for offers loses nothing typed elsewhere."""

    starts_from_stored = False

    pairs = whole_number("Pairs", FEWEST_PAIRS, MOST_PAIRS)
    about_boards = whole_number("Boards, about", 1, MAX_BOARDS)
    wanted_winners = _wish("Winners", [("", "Either"), ("1", "One"), ("2", "Two")])
    board_copies = _wish(
        "Copies of the boards", [("", "As needed"), ("1", "Only one"), ("2", "Two"), ("3", "Three")]
    )

    def __init__(self, data: QueryDict | None, initial: dict[str, Any]) -> None:
        self.typed = data.dict() if data else {}
        self.offers: list[Offer] = []
        self.picked: Offer | None = None
        self.mismatch = ""
        # Enter presses no named button: it asks for offers only when there is a number of pairs.
        self.is_asking = "finish" not in self.typed and bool(
            self.typed.keys() & {"choose", "offer"} or self.typed.get("pairs")
        )
        boards = self.typed.get("about_boards") or initial.get("about_boards", USUAL_BOARDS)
        self.boards_shown = boards
        wishes = {name: self.typed.get(name, initial.get(name)) for name in _WISHES}
        shown = {"about_boards": boards, **wishes}
        super().__init__(data if self.is_asking else None, initial=shown)
        self._make_offers()
        if "offer" in self.typed:
            self._pick(str(self.typed["offer"]))

    def _make_offers(self) -> None:
        if self.is_valid():
            with self.showing_refusals("pairs"):
                asked = ("pairs", "about_boards", *_WISHES)
                self.offers = offers(*(self.cleaned_data[name] for name in asked))

    def agrees_with(self, layout: Layout) -> bool:
        """For the main button, which must not drop a number typed here. If not, it makes offers."""
        self.mismatch = self._pairs_mismatch(layout) or self._boards_mismatch(layout)
        if self.mismatch and self.typed.get("pairs"):
            self.data, self.is_bound = {"about_boards": self.boards_shown} | self.typed, True
            self.full_clean()
            self._make_offers()
        return not self.mismatch

    def _pairs_mismatch(self, layout: Layout) -> str:
        typed = str(self.typed.get("pairs", "")).strip()
        # With no movement, the pairs are whoever the travellers name.
        if (
            not typed
            or isinstance(layout, NoMovement)
            or typed.lstrip("0") == str(len(layout.pairs))
        ):
            return ""
        return (
            f"The movement filled in below is for {counted(len(layout.pairs), 'pair')}, which is "
            "not the number that you typed. Choose one that fits, or empty Pairs to keep it."
        )

    def _boards_mismatch(self, layout: Layout) -> str:
        """It is only a wish, so this is asked once, when the number has just been changed."""
        typed = str(self.typed.get("about_boards", "")).strip()
        if isinstance(layout, NoMovement):
            boards = layout.boards
        else:
            boards = layout.rounds * max(len(seating.boards) for seating in layout.played)
        if typed in ("", str(boards), self.typed.get("boards_shown", typed)):
            return ""
        return (
            f"What is filled in below plays {counted(boards, 'board')}, which is not the number "
            "that you typed. Change it, or press the button again to keep it."
        )

    def _pick(self, key: str) -> None:
        """By key and not by place, in case the numbers were changed after the list was made."""
        self.picked = dict(self.keyed_offers).get(key)
        if self.picked:
            self.offers, self.is_bound = [], False  # so the next Enter finishes the form

    @property
    def keyed_offers(self) -> list[tuple[str, Offer]]:
        return [("/".join(map(str, answers_for(offer).values())), offer) for offer in self.offers]

    @property
    def answers(self) -> dict[str, Any]:
        """To show again in the rest of the page, with the picked movement filled in."""
        if not self.is_asking:
            return {}
        return self.typed | (answers_for(self.picked) | {"winners": ""} if self.picked else {})

    @property
    def remembered(self) -> dict[str, int]:
        boards = str(self.initial["about_boards"])
        sensible = boards.isdecimal() and len(boards) < 4 and 0 < int(boards) <= MAX_BOARDS
        wishes = {
            name: int(self.initial[name])
            for name in _WISHES
            if str(self.initial[name]) in ("1", "2", "3")
        }
        return wishes | ({"about_boards": int(boards)} if sensible else {})
