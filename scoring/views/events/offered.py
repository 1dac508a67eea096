from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scoring.bridge.refusal import Refusal
from scoring.models import ClubSession
from scoring.queries.events.repairs import Repair, require_offered
from scoring.views.access import View


def where_offered(repair: Repair) -> Callable[[View], View]:
    """Inside `session_page`. Any other kind of event gets a page that says what to do instead."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, session: ClubSession, **kwargs: Any) -> HttpResponse:
            try:
                require_offered(repair, session)
            except Refusal as refusal:
                return render(request, "events/not_offered.html", {"refusal": refusal})
            return view(request, session, **kwargs)

        return checked

    return decorate
