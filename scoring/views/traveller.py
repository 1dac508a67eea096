from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.models import ClubSession
from scoring.queries.diagrams import public_diagram
from scoring.queries.history import corrections_of
from scoring.queries.sheets import Sheets
from scoring.views.page_cache import published_page


@published_page
def first_traveller(request: HttpRequest, session: ClubSession) -> HttpResponse:
    scored = session.rows.exclude(ns_points=None).order_by("board__number")
    number = scored.values_list("board__number", flat=True).first()
    if number is None:
        return render(request, "session/traveller.html")
    return redirect(session.url("traveller", number))


@published_page
def traveller(request: HttpRequest, session: ClubSession, number: int) -> HttpResponse:
    sheets = Sheets(session)
    if number not in sheets.results.facts.board_by_number:
        raise Http404
    played = sheets.played_boards
    context = {
        "sheets": sheets,
        "traveller": sheets.traveller(number),
        "diagram": public_diagram(session, sheets.results.facts.board_by_number[number]),
        "corrections": corrections_of(session, number),
        "previous": max((board for board in played if board < number), default=None),
        "next": min((board for board in played if board > number), default=None),
    }
    return render(request, "session/traveller.html", context)
