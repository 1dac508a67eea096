from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.models import ClubSession
from scoring.queries.sheets import Sheets
from scoring.views.access import session_page


@session_page()
def scorecard(request: HttpRequest, session: ClubSession, pair_id: str) -> HttpResponse:
    sheets = Sheets(session)
    pair = sheets.find_pair(pair_id)
    if pair is None:
        raise Http404
    if pair.label != pair_id:
        return redirect(pair.url)
    context = {"sheets": sheets, "card": sheets.scorecard(pair)}
    return render(request, "session/scorecard.html", context)
