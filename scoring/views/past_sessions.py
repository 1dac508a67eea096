"""The offer to apply masterpoints and handicaps to sessions already played."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.actions.past_sessions import bring_up_to_date
from scoring.bridge.figures import counted
from scoring.forms.base import posted
from scoring.forms.past_sessions import PastSessionsForm
from scoring.models import Club, Role
from scoring.queries.past_sessions import sessions_lacking
from scoring.views.access import club_page, user_of
from scoring.views.form_guard import works_in_steps


@works_in_steps
@club_page(Role.SCORER)
def past_sessions(request: HttpRequest, club: Club) -> HttpResponse:
    lacking = sessions_lacking(club)
    form = PastSessionsForm(posted(request), lacking, request.GET.getlist("apply"))
    if form.is_valid():
        answers = form.cleaned_data
        if count := bring_up_to_date(
            club, user_of(request), answers["apply"], answers["first_day"]
        ):
            messages.success(request, f"{counted(count, 'session')} brought up to date.")
            return redirect(club)
        form.add_error("first_day", "Nothing changed: no session from that day on needs it.")
    days = sorted(session.date for sessions in lacking.values() for session in sessions)
    return render(request, "club/past_sessions.html", {"form": form, "days": days})
