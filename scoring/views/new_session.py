from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from scoring.actions.sections import NoMovement, add_section
from scoring.actions.sessions import start_session
from scoring.forms.base import posted
from scoring.forms.layout import FIRST_TIME, LayoutForm
from scoring.forms.session import SessionForm
from scoring.models import Club, ClubSession, Role
from scoring.views.access import club_page, session_page, user_of


def _last_answers(club: Club) -> dict[str, Any]:
    today = timezone.localdate()
    answers = {**FIRST_TIME, "title": f"{today:%A} Pairs", "winners": 2, "date": today}
    if last := club.sessions.filter(deleted_at=None).exclude(setup={}).order_by("pk").last():
        answers |= {**last.setup, "title": last.title, "winners": last.rules.winners}
    return answers


@club_page(Role.SCORER)
def new_session(request: HttpRequest, club: Club) -> HttpResponse:
    initial = _last_answers(club)
    form = SessionForm(posted(request), initial=initial)
    layout_form = LayoutForm(posted(request), club, initial=initial)
    if form.is_valid() and layout_form.is_valid():
        with form.showing_refusals():
            session = start_session(
                club,
                user_of(request),
                title=form.cleaned_data["title"],
                date=form.cleaned_data["date"],
                rules=form.rules(club.rules),
                layout=layout_form.layout,
                setup={name: a for name, a in layout_form.cleaned_data.items() if a is not None},
            )
            return redirect(session.url("enter-next"))
    return render(request, "club/new_session.html", {"form": form, "layout_form": layout_form})


@session_page(Role.SCORER)
def new_section(request: HttpRequest, session: ClubSession) -> HttpResponse:
    form = LayoutForm(posted(request), session.club, initial=FIRST_TIME | session.setup)
    if form.is_valid():
        with form.showing_refusals():
            section = add_section(session, user_of(request), form.layout)
            messages.success(request, f"{section} is added.")
            has_pairs = not isinstance(form.layout, NoMovement)
            return redirect(session.url("names" if has_pairs else "desk"))
    return render(request, "session/new_section.html", {"layout_form": form})
