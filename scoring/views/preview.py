"""A form whose effect is shown before it is saved."""

import hashlib
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.actions.preview import preview
from scoring.bridge.effect import Effect
from scoring.forms import staleness, token
from scoring.forms.base import Form
from scoring.models import ClubSession

SAVED = "Saved. It can be undone from the history, on the desk."
UNCHANGED = "Nothing changed, as it was like that already."


def preview_then_save(
    request: HttpRequest,
    session: ClubSession,
    form: Form,
    action: Callable[[dict[str, Any]], object],
    *,
    heading: str,
    then: str = "",
    template: str = "desk/form.html",
    shows_outcome: bool = False,
    **context: Any,
) -> HttpResponse:
    """`action` takes the cleaned answers. If they or their effect have changed since the preview,
    there is a new preview. `then` is where to go afterwards, if not to the desk.
    With `shows_outcome`, what the action returns is shown as `outcome`, and must not change either.
    """
    then = then or session.url("desk")
    form.around = form.around or (heading, context.get("about"))
    if form.is_valid():
        answers, agreed = _fingerprint(request), request.POST.get("save", "")

        def act() -> None:
            outcome = action(form.cleaned_data)
            if shows_outcome:
                context["outcome"] = outcome

        def seen(effect: Effect) -> str:
            return answers + staleness.digest(effect.substance, context.get("outcome"))

        with form.showing_refusals():
            revision = session.revision
            effect = preview(session, act, keep_if=lambda e: seen(e) == agreed)
            if seen(effect) == agreed:
                session.refresh_from_db(fields=["revision"])
                messages.success(request, SAVED if session.revision > revision else UNCHANGED)
                return redirect(then)
            context |= {"effect": effect, "seen": seen(effect)}
            context["has_moved"] = agreed.startswith(answers)
    context = {"back": then} | context | {"form": form, "heading": heading, "rules": session.rules}
    return render(request, template, context)


def _fingerprint(request: HttpRequest) -> str:
    not_answers = ("csrfmiddlewaretoken", token.FIELD, "save")
    answers = [
        (name, values)
        for name, values in request.POST.lists()
        if name not in not_answers and not name.startswith(staleness.INPUT_PREFIX)
    ]
    return hashlib.sha256(repr(sorted(answers)).encode()).hexdigest()[:16]
