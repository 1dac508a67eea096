from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scoring.models import ClubSession, Role
from scoring.queries.progress import progress_of
from scoring.queries.sheets import Sheets
from scoring.queries.wall import screens_of
from scoring.views.access import session_page


@session_page(Role.SCORER)
def wall(request: HttpRequest, session: ClubSession) -> HttpResponse:
    """The script sends the revision that it shows, and gets a ranking only if that is old."""
    revision, shown = f"{session.revision}.{session.club.revision}", request.GET.get("shown")
    if shown == revision:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    sheets = Sheets(session)
    context = {
        "revision": revision,
        "sheets": sheets,
        "screens": screens_of(sheets.ranking),
        "progress": progress_of(sheets.results.facts),
    }
    return render(request, "wall/page.html" if shown is None else "wall/ranking.html", context)
