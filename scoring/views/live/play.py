"""Opening a session to its tables from the desk, and ending play."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.actions.live import play
from scoring.bridge.figures import counted
from scoring.bridge.refusal import Refusal
from scoring.forms.base import Form, posted
from scoring.models import ClubSession, Role
from scoring.queries.events.swiss import round_to_draw
from scoring.queries.progress import progress_of
from scoring.queries.results import results_of
from scoring.views.access import session_page, user_of
from scoring.views.confirm import confirm


@session_page(Role.SCORER)
def go_live(request: HttpRequest, session: ClubSession) -> HttpResponse:
    if session.is_live:
        messages.info(request, "The session is open to the tables already.")
        return redirect(session.url("desk"))
    form = Form(posted(request))
    try:
        play.require_playable(session)
        if form.is_valid():
            open_to_tables(request, session)
            return redirect(session.url("desk"))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(session.url("desk"))
    return render(request, "live/go_live.html", {"form": form})


def open_to_tables(request: HttpRequest, session: ClubSession) -> None:
    ended = play.go_live(session, user_of(request))
    messages.success(request, "The session is live: the tables can enter their scores.")
    for other in ended:
        messages.warning(request, f"{other} had been left live. It is a draft now.")


@session_page(Role.SCORER)
def end_play(request: HttpRequest, session: ClubSession) -> HttpResponse:
    if not session.is_live:
        messages.info(request, "The session is not open to the tables, so there is no play to end.")
        return redirect(session.url("desk"))
    missing = progress_of(results_of(session).facts).missing
    to_come = f"The tables have still to enter {counted(missing, 'result')}. " if missing else ""
    if number := round_to_draw(session):
        to_come += f"Round {number} has not been drawn. "
    return confirm(
        request,
        lambda: play.end_play(session, user_of(request)),
        verb="End play",
        effect=f"{to_come}The session becomes a draft, for you to check and publish. A result "
        "that arrives afterwards waits for you, and you can open it to the tables again.",
        done="Play has ended. The session is a draft until you publish it.",
        then=session.url("publish"),
        back=session.url("desk"),
    )
