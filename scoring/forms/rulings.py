"""The director's rulings, in plain words."""

from decimal import Decimal
from typing import Any

from django import forms

from scoring.bridge import notation, typed_awards
from scoring.bridge.facts import PairPenalty
from scoring.bridge.seats import Seat, Side, Vulnerability
from scoring.bridge.table_result import TableResult
from scoring.forms.base import Form, radio
from scoring.models import Board, ClubSession, Pair, Section
from scoring.models.session import REASON_LENGTH
from scoring.queries.sheets import Traveller

RESULT_HELP = typed_awards.RESULT_HELP


def reason_field(public: bool = True) -> forms.CharField:
    return forms.CharField(
        max_length=REASON_LENGTH,
        error_messages={"required": "Give a reason, so that it can be understood later."},
        help_text="Members will see this." if public else "It is kept in the history.",
    )


def pair_field(
    session: ClubSession, label: str = "Pair", section: Section | None = None
) -> forms.TypedChoiceField:
    found = (section or session).pairs.select_related("section", "first_player", "second_player")
    pairs = {str(pair.pk): pair for pair in sorted(found, key=lambda pair: pair.key.order)}
    with_section = session.sections.count() > 1

    def words(pair: Pair) -> str:
        names = " & ".join(
            str(player) for player in (pair.first_player, pair.second_player) if player
        )
        return f"{pair.key.label(with_section)}{': ' * bool(names)}{names}"

    choices = [("", "Choose a pair"), *((pk, words(pair)) for pk, pair in pairs.items())]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=pairs.__getitem__)


def read_result(text: str, board: Board, side: Side = Side.NS) -> TableResult:
    """A real result, written as in traveller entry. A bare score is signed for `side`."""
    return typed_awards.read_result(text, entry_context(board), side)


def entry_context(board: Board) -> notation.Context:
    tricks = board.session.club.trick_notation
    return notation.Context(board.number, board.facts.vulnerability, trick_notation=tricks)


class FoulForm(Form):
    second_group = forms.TypedMultipleChoiceField(
        label="Tick the lines played after the foul",
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Each group is scored on its own and factored up. Tick none to rejoin them.",
    )
    reason = reason_field()

    def __init__(self, data: Any, traveller: Traveller) -> None:
        lines = sorted(
            traveller.lines, key=lambda shown: (shown.line.round or 0, shown.line.ns.order)
        )
        first = min((shown.line.foul_group for shown in lines), default=0)
        ticked = [shown.line.id for shown in lines if shown.line.foul_group != first]
        super().__init__(data, initial={"second_group": ticked})
        self.fields["second_group"].choices = [  # type: ignore[attr-defined]
            (
                shown.line.id,
                f"Round {shown.line.round}, " * bool(shown.line.round)
                + f"{shown.ns.label} v {shown.ew.label}: {shown.line.result}",
            )
            for shown in lines
        ]


class MarkingsForm(Form):
    dealer = forms.TypedChoiceField(choices=[(seat, seat.words) for seat in Seat], coerce=Seat)
    vulnerability = forms.TypedChoiceField(
        label="Vulnerable",
        choices=[(state, state.words) for state in Vulnerability],
        coerce=Vulnerability,
        help_text="Results and rulings typed as contracts are scored again. Bare scores stay.",
    )
    reason = reason_field(public=False)


class PenaltyForm(Form):
    def __init__(self, data: Any, session: ClubSession) -> None:
        super().__init__(data)
        scoring = session.rules.scoring
        self.fields["pair"] = pair_field(session)
        self.fields["size"] = forms.DecimalField(
            label=scoring.penalty_label,
            initial=int(getattr(PairPenalty(), scoring.penalty_field)),
            min_value=Decimal("0.01"),
            max_value=1000,
            decimal_places=2,
            help_text="It comes off this pair’s total, and touches nobody else.",
        )
        self.fields["reason"] = reason_field()


class RankedForm(Form):
    def __init__(self, data: Any, session: ClubSession) -> None:
        super().__init__(data)
        self.fields["pair"] = pair_field(session)
        self.fields["ranked"] = radio(
            "This pair",
            [("no", "Plays, but takes no place"), ("yes", "Is ranked as usual")],
            initial="no",
            help_text="Its results count for its opponents either way.",
        )
        self.fields["reason"] = reason_field(public=False)
