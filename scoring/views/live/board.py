"""The director's board. Its script asks with the version that it shows, and posts for JSON."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from scoring.bridge.refusal import Refusal
from scoring.models import ClubSession, Play, Role
from scoring.queries.live.board import DirectorsBoard, board_version
from scoring.queries.live.clock import LONGEST_ROUND_MINUTES, TIME_HEADER, server_time
from scoring.views.access import session_page, user_of
from scoring.views.live.board_steps import take_step

MOST_LISTED = 40  # of each kind. The rest follow as these are settled
MOST_LARGE_TILES = 30


@session_page(Role.SCORER)
def board(request: HttpRequest, session: ClubSession) -> HttpResponse:
    if request.method == "POST":
        return _act(request, session)
    play, now = Play.objects.filter(session=session).first(), timezone.now()
    version, shown = board_version(session, play, now), request.GET.get("shown")
    if shown == version:
        return HttpResponse(status=HTTPStatus.NO_CONTENT, headers={TIME_HEADER: server_time()})
    context = {
        "board": play and DirectorsBoard(session, play, now),
        "version": version,
        "address": session.url("live-board"),
        "listed": f":{MOST_LISTED}",
        "most_listed": MOST_LISTED,
        "most_large_tiles": MOST_LARGE_TILES,
        "longest_round": LONGEST_ROUND_MINUTES,
        "server_time": server_time,
    }
    template = "live/board/page.html" if shown is None else "live/board/board.html"
    response = render(request, template, context)
    response[TIME_HEADER] = server_time()
    return response


def _act(request: HttpRequest, session: ClubSession) -> HttpResponse:
    try:
        said, is_done = take_step(session, user_of(request), request.POST), True
    except Refusal as refusal:
        said, is_done = str(refusal), False
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"said": said, "done": is_done})
    messages.add_message(request, messages.SUCCESS if is_done else messages.ERROR, said)
    return redirect(session.url("live-board"))
