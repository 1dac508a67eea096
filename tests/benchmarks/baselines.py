"""The plain Django views that ours are measured beside, behind the same middleware."""

import json
from functools import cache

import django_tables2 as tables
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.http import require_POST

from clubscore import urls
from scoring.models import ClubSession, Ladder
from scoring.queries.sheets import Sheets
from scoring.tables.recap import cell_address
from scoring.templatetags.bridge import percent, points
from scoring.views.access import session_page


@login_required
@require_POST
def update_one_row(request, pk):
    ladder = get_object_or_404(Ladder, pk=pk)
    ladder.name = json.loads(request.body)["name"]
    ladder.save()
    return JsonResponse({"id": ladder.pk})


@cache
def _prepared(name):
    return (settings.DATA_DIR / name).read_bytes()


def same_bytes(request, pk, name):
    """They are compressed beforehand, so this side does not pay for that either."""
    get_object_or_404(ClubSession, pk=pk)
    body = _prepared(name)
    return HttpResponse(body, headers={"Content-Encoding": "gzip"} if body[0] == 0x1F else {})


@session_page()
def stock_recap(request, session):
    """Our read, our page and our figures and links, in the library's own columns and template."""
    sheets, rows = Sheets(session), []
    for key, pair in sheets.pairs.items():
        played = sheets.results.by_pair[key].items()
        row = {f"b{number}": points(scored.points(side)) for number, (scored, side) in played}
        row |= {"url": pair.url, "pair": pair.label, "names": pair.names, "total": pair.total}
        row["percent"] = percent(pair.standing.percent, sheets.rules)
        rows.append(row | {"place": pair.standing.place_words})

    def linked(heading, address):
        return tables.Column(heading, linkify=lambda record: address.format(record["url"]))

    columns = [("pair", linked("Pair", "{0}")), ("names", tables.Column())]
    results = len(sheets.results.lines)
    columns += [(f"b{n}", linked(str(n), cell_address(n, results))) for n in sheets.played_boards]
    columns += [("total", linked("Total", "{0}why/")), ("percent", linked("%", "{0}why/"))]
    table = tables.Table(rows, extra_columns=[*columns, ("place", tables.Column())])
    return render(request, "session/recap.html", {"sheets": sheets, "tables": [table]})


# First, so that finding the route costs a baseline no more than it costs us.
urlpatterns = [
    path("baseline/update/<int:pk>/", update_one_row),
    path("baseline/bytes/<int:pk>/<slug:name>/", same_bytes),
    path("baseline/clubs/<slug:slug>/sessions/<int:session_id>/recap/", stock_recap),
    *urls.urlpatterns,
]
