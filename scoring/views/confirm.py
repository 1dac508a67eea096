from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.forms.base import Form, posted


def confirm(
    request: HttpRequest,
    action: Callable[[], object],
    *,
    verb: str,
    effect: str,
    done: str,
    then: str,
    back: str = "",
    about: object = None,
    form: Form | None = None,
) -> HttpResponse:
    """Says what a step will do, and takes it when the button is pressed.

    If the words have changed by then, or `about` has, it asks again.
    """
    form = Form(posted(request)) if form is None else form
    form.around = (verb, effect, about)
    if form.is_valid():
        with form.showing_refusals():
            action()
            messages.success(request, done)
            return redirect(then)
    context = {"form": form, "verb": verb, "effect": effect, "back": back or then}
    return render(request, "confirm.html", context)
