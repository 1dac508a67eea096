from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.actions.handicaps import require_handicaps_fit, type_handicaps
from scoring.bridge.refusal import Refusal
from scoring.forms.base import posted
from scoring.forms.handicaps import SessionHandicapsForm
from scoring.models import ClubSession, Role
from scoring.views.access import session_page, user_of
from scoring.views.outcome import saying


@session_page(Role.SCORER)
def session_handicaps(request: HttpRequest, session: ClubSession) -> HttpResponse:
    try:
        require_handicaps_fit(session.rules)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(session.url("desk"))
    form = SessionHandicapsForm(posted(request), session)
    if form.is_valid():
        with form.showing_refusals(), saying(request, session, "The handicaps are saved."):
            type_handicaps(session, user_of(request), form.changes())
            return redirect(session.url("session-handicaps"))
    return render(request, "session/handicaps.html", {"form": form})
