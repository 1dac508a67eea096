"""The draw of a Swiss, as its players see it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.models import ClubSession
from scoring.printing.draw import draw_html
from scoring.queries.access import Sight
from scoring.queries.events import draw_sheet as sheets
from scoring.queries.results import results_of
from scoring.views.access import session_page
from scoring.views.page_cache import live_page
from scoring.views.pdf_response import pdf_response, sheet_name


@live_page
def draw(request: HttpRequest, session: ClubSession) -> HttpResponse:
    shown = sheets.draw_sheet(results_of(session))
    return render(request, "events/draw.html", {"draw": shown}) if shown else redirect(session)


@session_page(shows=Sight.SEATING)
def draw_of_round(request: HttpRequest, session: ClubSession, number: int) -> HttpResponse:
    """A round that was taken back leads to the one that stands."""
    if shown := sheets.draw_sheet(results_of(session), number):
        return render(request, "events/draw.html", {"draw": shown})
    return redirect(session.url("draw"))


@session_page(shows=Sight.SEATING)
def draw_sheet(request: HttpRequest, session: ClubSession, number: int) -> HttpResponse:
    if not (shown := sheets.draw_sheet(results_of(session), number)):
        return redirect(session.url("draw"))
    name = sheet_name(session, f"round {number} draw")
    return pdf_response(request, name, lambda notice: draw_html(session, shown, notice))
