from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from scoring.models import ClubSession, Play, Role
from scoring.queries.access import Sight, may_see
from scoring.queries.events.swiss import round_to_draw
from scoring.queries.live.clock import TIME_HEADER, has_just_begun, server_time
from scoring.queries.live.wall_clock import wall_clock
from scoring.queries.live.wall_draw import draw_screens
from scoring.queries.progress import progress_of
from scoring.queries.sheets import Sheets
from scoring.queries.wall import screens_of
from scoring.views.access import session_page


@session_page(Role.SCORER)
def wall(request: HttpRequest, session: ClubSession) -> HttpResponse:
    """The script sends the revision that it shows, and gets a ranking only if that is old."""
    play = Play.objects.filter(session=session).first() if session.is_live else None
    is_early = bool(play and has_just_begun(play, timezone.now()))
    in_play = f"{play.revision}.{is_early:d}" if play else 0
    revision = f"{session.revision}.{session.club.revision}.{in_play}"
    if (shown := request.GET.get("shown")) == revision:
        response = HttpResponse(status=HTTPStatus.NO_CONTENT)
    else:
        context = _for_the_room(session, play, is_early)
        context |= {"revision": revision, "server_time": server_time}
        template = "wall/page.html" if shown is None else "wall/ranking.html"
        response = render(request, template, context)
    response[TIME_HEADER] = server_time()
    return response


def _for_the_room(session: ClubSession, play: Play | None, is_early: bool) -> dict[str, Any]:
    """Staff open the wall, but everybody reads it, so the login's role counts for nothing."""
    live = play and wall_clock(session, play, is_early)
    hides_ranking = bool(live) and not may_see(session, None, Sight.RUNNING_RANKING)
    if live and hides_ranking and not session.rules.event.kind.is_swiss:
        return {"live": live, "progress": live.progress}
    sheets = Sheets.for_the_room(session)
    draw = draw_screens(sheets)
    if (live or draw) and not any(each.place and each.boards for each in sheets.results.standings):
        hides_ranking = True  # no board has been played twice yet, or no match finished
    if live and hides_ranking and not draw:
        return {"live": live, "progress": live.progress}
    return {
        "live": live,
        "sheets": sheets,
        "draw": draw,
        "round_to_draw": None if session.is_published else round_to_draw(session),
        "hides_ranking": hides_ranking,
        "screens": [] if hides_ranking else screens_of(sheets.ranking),
        "progress": progress_of(sheets.results.facts),
    }
