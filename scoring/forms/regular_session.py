from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from scoring.bridge.facts import MAX_BOARDS
from scoring.bridge.rules import Method, Rules
from scoring.forms.base import Form, radio, whole_number
from scoring.forms.rules import RulesForm
from scoring.models import ClubSession, RegularSession
from scoring.models.club import NAME_LENGTH
from scoring.models.regular_session import WEEKDAYS

WINNERS = [
    ("", "Whichever suits the numbers"),
    ("1", "One winner"),
    ("2", "Two winners: North-South and East-West"),
]
_CLUBS, _OWN = "club", "own"


def method_field(**options: Any) -> forms.ChoiceField:
    return radio("Scoring", [(method.value, method.words) for method in Method], **options)


def copies_field() -> forms.TypedChoiceField:
    """A large room plays a web, which needs more than one set."""
    return forms.TypedChoiceField(
        label="Sets of boards",
        choices=[("", "As needed"), (1, "One"), (2, "Two"), (3, "Three")],
        coerce=int,
        empty_value=None,
        required=False,
    )


class RegularSessionForm(Form):
    name = forms.CharField(
        label="Name", max_length=NAME_LENGTH, help_text="Each session takes it as its title."
    )
    weekday = forms.TypedChoiceField(label="Every", choices=WEEKDAYS, coerce=int)
    boards = whole_number("Boards, about", 1, MAX_BOARDS)
    copies = copies_field()
    method = method_field()
    winners = radio("Winners", WINNERS, required=False)
    whose_rules = radio(
        "Rules and masterpoints", [(_CLUBS, "The club’s, as in its settings"), (_OWN, "Its own")]
    )

    def __init__(self, data: QueryDict | None, regular: RegularSession) -> None:
        names = ("name", "weekday", "boards", "copies", "method", "winners")
        initial = {name: getattr(regular, name) for name in names}
        whose = _OWN if regular.stored_rules else _CLUBS
        super().__init__(data, initial=initial | {"whose_rules": whose})
        # Rules that are hidden must not hold the form up.
        has_own = data is not None and data.get("whose_rules") == _OWN
        self.rules_form = RulesForm(data if has_own else None, regular.rules)

    def is_valid(self) -> bool:
        return super().is_valid() and not self.rules_form.errors

    def answers(self) -> dict[str, Any]:
        answers = dict(self.cleaned_data)
        has_own = answers.pop("whose_rules") == _OWN
        return answers | {
            "winners": int(answers["winners"] or 0) or None,
            "stored_rules": self.rules_form.rules().as_dict() if has_own else {},
        }


def modelled_on(session: ClubSession) -> RegularSession:
    """An unsaved regular session that would start this one again."""
    club, rules = session.club, session.rules
    movements = [movement for each in session.sections.all() if (movement := each.movement)]
    boards = session.boards.count()
    if movements:  # a pair may play fewer than are in use
        boards = movements[0].rounds * max(len(seating.boards) for seating in movements[0].played)
    own = _apart_from_the_night(rules)
    return RegularSession(
        club=club,
        name=session.title,
        weekday=session.date.isoweekday(),
        method=rules.method.value,
        boards=min(max(boards, 1), MAX_BOARDS),
        winners=rules.winners,
        stored_rules={} if own == _apart_from_the_night(club.rules) else own.as_dict(),
    )


def _apart_from_the_night(rules: Rules) -> Rules:
    alone = rules.with_groups([], []).with_one_list_in([])
    return replace(alone, method=Method.MATCHPOINTS, winners=1)
