from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from scoring.models import Club, CombinedEvent, Role
from scoring.printing.combined import MOST_COLUMNS, combined_html
from scoring.queries.combined.events import every_event, public_events
from scoring.queries.combined.loose_ends import loose_ends
from scoring.queries.combined.table import event_table
from scoring.views.access import club_page, role_of
from scoring.views.pdf_response import pdf_response


def _event(request: HttpRequest, club: Club, pk: int) -> CombinedEvent:
    """Like a draft, one with nothing published is not even known to exist."""
    return get_object_or_404(every_event(club) if role_of(request) else public_events(club), pk=pk)


@club_page()
def events(request: HttpRequest, club: Club) -> HttpResponse:
    shown = every_event(club) if role_of(request) else public_events(club)
    return render(request, "combined/list.html", {"events": shown})


@club_page()
def ranking(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    table = event_table(event := _event(request, club, pk))
    context = {"event": event, "table": table, "has_columns": len(table.columns) <= MOST_COLUMNS}
    if role_of(request) is Role.DIRECTOR:
        context["loose_ends"] = loose_ends(event)
    return render(request, "combined/ranking.html", context)


@club_page()
def entry(request: HttpRequest, club: Club, pk: int, token: str) -> HttpResponse:
    table = event_table(event := _event(request, club, pk))
    for row in table.rows:
        if any(cell and cell.token == token for cell in row.cells):
            sessions = list(zip(table.columns, row.cells, strict=True))
            context = {"event": event, "table": table, "row": row, "sessions": sessions}
            return render(request, "combined/entry.html", context)
    raise Http404


@club_page()
def sheet(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    event = _event(request, club, pk)
    return pdf_response(request, event.name, partial(combined_html, event))
