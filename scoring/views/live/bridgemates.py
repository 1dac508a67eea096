"""The Bridgemates' page, and what staff can ask of them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.actions.live.bridgemates import links
from scoring.models import ClubSession, Role
from scoring.queries.live.bridgemates import status_of
from scoring.views.access import session_page
from scoring.views.confirm import confirm


@session_page(Role.SCORER)
def bridgemates(request: HttpRequest, session: ClubSession) -> HttpResponse:
    status = status_of(session)
    response = render(request, "live/bridgemates.html", {"status": status})
    if status and status.is_passing:
        response["Refresh"] = "2"
    return response


@session_page(Role.SCORER)
def send(request: HttpRequest, session: ClubSession) -> HttpResponse:
    if not ((status := status_of(session)) and status.may_send):
        return redirect(session.url("bridgemates"))
    return confirm(
        request,
        lambda: links.send_session(session),
        verb="Clear the Bridgemates and send this session",
        effect="Every Bridgemate loses what it holds now, and starts at round 1 with this "
        "session’s movement, names and deals. Results that are already here stay.",
        done="The Bridgemates are being set up. This page says when that is done.",
        then=session.url("bridgemates"),
    )


@session_page(Role.SCORER)
def reconnect(request: HttpRequest, session: ClubSession) -> HttpResponse:
    if not ((status := status_of(session)) and status.may_reconnect):
        return redirect(session.url("bridgemates"))
    return confirm(
        request,
        lambda: links.reconnect(session),
        verb="Reconnect the Bridgemates",
        effect="This starts Bridgemate Control Software if it was closed, and fetches all its "
        "results again. Nothing is cleared, and no result is doubled.",
        done="Reconnecting has been asked for.",
        then=session.url("bridgemates"),
    )


@session_page(Role.SCORER)
def stop(request: HttpRequest, session: ClubSession) -> HttpResponse:
    if not ((status := status_of(session)) and status.link):
        return redirect(session.url("bridgemates"))
    return confirm(
        request,
        lambda: links.let_go(session),
        verb="Stop using the Bridgemates",
        effect="No more results will come from them, and those that are here stay. To use them "
        "again for this session, they would have to be cleared and start at round 1.",
        done="This session is not using the Bridgemates.",
        then=session.url("bridgemates"),
    )
