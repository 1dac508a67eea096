from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from scoring.models import ClubSession
from scoring.views.access import View


def pairs_only(can: str) -> Callable[[View], View]:
    """For a desk page that other kinds of event do not offer. It goes under `session_page`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, session: ClubSession, **kwargs: Any) -> HttpResponse:
            if (kind := session.rules.event.kind).has_sections:
                return view(request, session, **kwargs)
            messages.error(request, f"Only a pairs session can {can}. This is {kind.words}.")
            return redirect(session.url("desk"))

        return checked

    return decorate
