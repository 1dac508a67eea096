from django import forms

from scoring.bridge.contracts import Contract, Strain
from scoring.forms.base import Form

STRAINS = [
    ("C", "♣ Clubs"),
    ("D", "♦ Diamonds"),
    ("H", "♥ Hearts"),
    ("S", "♠ Spades"),
    ("NT", "No trumps"),
]


def _pick_number(label: str, numbers: range) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=[(n, n) for n in numbers], coerce=int)


class CalculatorForm(Form):
    level = _pick_number("Level", range(1, 8))
    strain = forms.TypedChoiceField(label="Trumps", choices=STRAINS, coerce=Strain)
    doubles = forms.TypedChoiceField(
        label="Doubled?", choices=[(0, "No"), (1, "Doubled"), (2, "Redoubled")], coerce=int
    )
    tricks = _pick_number("Tricks taken", range(14))
    vulnerable = forms.BooleanField(label="Declarer is vulnerable", required=False)

    def contract(self) -> Contract:
        answers = self.cleaned_data
        return Contract(answers["level"], answers["strain"], answers["doubles"])


def question_about(contract: Contract, tricks: int, vulnerable: bool) -> dict[str, int | str]:
    asked: dict[str, int | str] = {
        "level": contract.level,
        "strain": contract.strain,
        "doubles": contract.doubles,
    }
    return {**asked, "tricks": tricks} | ({"vulnerable": "on"} if vulnerable else {})
