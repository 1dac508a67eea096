from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from scoring.formats.own_json.writer import results_json
from scoring.models import ClubSession
from scoring.queries.access import Sight, may_see
from scoring.queries.events.matches import ShownMatches
from scoring.queries.history import corrections_of
from scoring.queries.progress import progress_of
from scoring.queries.ranking_views import VIEWS, offered_views
from scoring.queries.results import results_of
from scoring.queries.sheets import Sheets
from scoring.views.page_cache import published_page


@partial(published_page, views=[view.key for view in VIEWS if view.key], shows=Sight.RANKING)
def ranking(request: HttpRequest, session: ClubSession) -> HttpResponse:
    sheets = Sheets(session)
    is_withheld = session.is_published and not may_see(session, None, Sight.RESULTS)
    views = offered_views(sheets)
    context = {
        "views": views,
        "view": next((view for view in views if view.key == request.GET.get("view")), views[0]),
        "sheets": sheets,
        "incomplete": ShownMatches(sheets).incomplete,
        "progress": progress_of(sheets.results.facts),
        "corrections": [] if is_withheld else corrections_of(session),
        "is_withheld": is_withheld,
    }
    return render(request, "session/ranking.html", context)


@published_page
def results_file(request: HttpRequest, session: ClubSession) -> HttpResponse:
    results = results_of(session)
    return JsonResponse(results_json(results, results.facts.warnings()))
