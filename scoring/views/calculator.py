from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scoring.bridge.contracts import Contract, Strain
from scoring.bridge.figures import counted
from scoring.bridge.points import declarer_score, score_items
from scoring.forms.calculator import CalculatorForm, question_about
from scoring.models import Club
from scoring.views.access import club_page

EXAMPLE = question_about(Contract(4, Strain.SPADES), 10, vulnerable=False)
DOUBLES = ("Not doubled", "Doubled", "Redoubled")


@club_page()
def club_calculator(request: HttpRequest, club: Club) -> HttpResponse:
    return calculator(request)


def calculator(request: HttpRequest) -> HttpResponse:
    form = CalculatorForm(request.GET if "level" in request.GET else EXAMPLE)
    if not form.is_valid():
        return render(request, "calculator.html", {"form": form})
    contract = form.contract()
    tricks, vulnerable = form.cleaned_data["tricks"], form.cleaned_data["vulnerable"]
    nearby = [
        ("One trick more", contract, tricks + 1, vulnerable),
        ("One trick fewer", contract, tricks - 1, vulnerable),
        *(
            (words, replace(contract, doubles=doubles), tricks, vulnerable)
            for doubles, words in enumerate(DOUBLES)
            if doubles != contract.doubles
        ),
        ("Not vulnerable" if vulnerable else "Vulnerable", contract, tricks, not vulnerable),
    ]
    context = {
        "form": form,
        "contract": contract,
        "outcome": _outcome_words(tricks - contract.target),
        "items": score_items(contract, tricks, vulnerable),
        "score": declarer_score(contract, tricks, vulnerable),
        "alternatives": [
            (words, bid, _outcome_words(taken - bid.target), declarer_score(bid, taken, state))
            for words, bid, taken, state in nearby
            if 0 <= taken <= 13
        ],
    }
    return render(request, "calculator.html", context)


def _outcome_words(extra: int) -> str:
    if extra < 0:
        return f"{-extra} down"
    return f"with {counted(extra, 'overtrick')}" if extra else "just made"
