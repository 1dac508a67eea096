"""The page that players score on. It holds nothing of the session: its script asks for that."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scoring.queries.live.codes import TableCode, as_stored
from scoring.views.live.table_access import table_page


def _no_table(request: HttpRequest, why: str, words: str) -> HttpResponse:
    return render(request, "live/table.html", {"refusal": words})


@table_page(takes_replaced=True, refuse=_no_table)
@require_safe
def scoring_page(request: HttpRequest, code: TableCode) -> HttpResponse:
    """A replaced code opens it too, so that the results waiting on a phone are still sent."""
    # Not the card's own address, which would give the new code to a holder of the old.
    typed = request.path.split("/")[-2]
    context = {"club": code.club, "path": f"/t/{as_stored(typed)}/"}
    return render(request, "live/table.html", context)
