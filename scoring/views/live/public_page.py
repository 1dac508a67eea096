"""What anybody may watch while a session is being played."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.models import ClubSession, Play
from scoring.queries.access import Sight, may_see
from scoring.queries.events.swiss import round_to_draw
from scoring.queries.live.clock import TIME_HEADER, clock_for_the_room, server_time
from scoring.queries.live.progress import room_of
from scoring.queries.live.seats import seats_of
from scoring.queries.progress import progress_of
from scoring.queries.results import one_moment
from scoring.queries.sheets import Sheets
from scoring.views.page_cache import live_page


def live(request: HttpRequest, slug: str, session_id: int) -> HttpResponse:
    response = _page(request, slug, session_id)
    response[TIME_HEADER] = server_time()
    return response


@live_page
def _page(request: HttpRequest, session: ClubSession) -> HttpResponse:
    """Staff see just what the public does, since they may be playing too."""
    if not session.is_live:
        return redirect(session)
    with one_moment():
        play, sheets = Play.objects.get(session=session), Sheets.for_the_room(session)
        room = room_of(session)
        clock = clock_for_the_room(play, room)
        rooms, to_draw = seats_of(sheets, room, clock), round_to_draw(session)
    is_over = bool(rooms) and not any(each.rounds for each in rooms)
    context = {
        "rooms": rooms,
        "is_over": is_over,
        "round_to_draw": to_draw,
        "rounds_in_all": to_draw and session.rules.planned_rounds,
        "clock": None if is_over else clock,
        "progress": progress_of(sheets.results.facts),
        "shows_ranking": may_see(session, None, Sight.RUNNING_RANKING),
        "sheets": sheets,
    }
    return render(request, "live/public.html", context)
