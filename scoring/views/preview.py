"""A form whose effect is shown before it is saved."""

import hashlib
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.actions.preview import preview
from scoring.forms.base import Form
from scoring.models import ClubSession


def preview_then_save(
    request: HttpRequest,
    session: ClubSession,
    form: Form,
    action: Callable[[dict[str, Any]], object],
    *,
    heading: str,
    then: str,
    template: str = "desk/form.html",
    **context: Any,
) -> HttpResponse:
    """`action` takes the cleaned answers. Answers changed since the preview get a new preview."""
    if form.is_valid():
        seen = _fingerprint(request)
        with form.showing_refusals():
            if request.POST.get("save") == seen:
                action(form.cleaned_data)
                messages.success(request, "Saved. It can be undone from the history, on the desk.")
                return redirect(then)
            effect = preview(session, lambda: action(form.cleaned_data))
            context |= {"effect": effect, "seen": seen}
    context |= {"form": form, "heading": heading, "back": then, "rules": session.rules}
    return render(request, template, context)


def _fingerprint(request: HttpRequest) -> str:
    answers = [
        item for item in request.POST.lists() if item[0] not in ("csrfmiddlewaretoken", "save")
    ]
    return hashlib.sha256(repr(sorted(answers)).encode()).hexdigest()[:16]
