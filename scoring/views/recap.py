from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scoring.models import ClubSession
from scoring.queries.sheets import Sheets
from scoring.tables.cross_table import MatchesTable
from scoring.tables.recap import RecapTable
from scoring.views.page_cache import published_page

SORTS = ("-pair", "place", "-place")  # besides the usual one, by pair


@partial(published_page, sorts=SORTS)
def recap(request: HttpRequest, session: ClubSession) -> HttpResponse:
    sheets = Sheets(session)
    order = request.GET.get("sort", "")
    order = order if order in SORTS else "pair"
    if sheets.kind.has_matches:
        table = MatchesTable(sheets, order_by=order)
        return render(request, "events/matches.html", {"sheets": sheets, "table": table})
    # Given the request, django-tables2 would paginate at 25 pairs.
    tables = [
        RecapTable(sheets, list(boards), linked=True, field=field, order_by=order)
        for field, boards in sheets.results.by_field.items()
    ]
    return render(request, "session/recap.html", {"sheets": sheets, "tables": tables})
