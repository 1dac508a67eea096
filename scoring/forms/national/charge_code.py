from django import forms
from django.core.validators import RegexValidator

from scoring.bridge.national.charge_codes import CODE_LENGTH, KNOWN_CODES


def charge_code_field(label: str = "Charge code", more_help: str = "") -> forms.CharField:
    known = "; ".join(f"{code} for {words}" for code, words in KNOWN_CODES.items())
    wrong = f"A charge code is up to {CODE_LENGTH} digits, such as 10."
    return forms.CharField(
        label=label,
        required=False,
        validators=[RegexValidator(rf"\A[0-9]{{1,{CODE_LENGTH}}}\Z", wrong)],
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off", "size": 6}),
        help_text=f"{known}; or any other that your national body gives you. {more_help}".strip(),
    )
