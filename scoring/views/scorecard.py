from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.charts.scorecard import board_chart, role_results
from scoring.models import ClubSession
from scoring.queries.sheets import Sheets
from scoring.views.page_cache import published_page


@published_page
def scorecard(request: HttpRequest, session: ClubSession, pair_id: str) -> HttpResponse:
    sheets = Sheets(session)
    pair = sheets.find_pair(pair_id)
    if pair is None:
        raise Http404
    if pair.label != pair_id:
        return redirect(pair.url)
    card, scoring = sheets.scorecard(pair), sheets.rules.scoring
    context = {
        "sheets": sheets,
        "card": card,
        "chart": board_chart(card, scoring=scoring),
        "roles": role_results(card, scoring=scoring),
    }
    return render(request, "session/scorecard.html", context)
