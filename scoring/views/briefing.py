from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scoring.models import ClubSession, Role
from scoring.queries.briefing import briefings
from scoring.views.access import session_page


@session_page(Role.SCORER)
def briefing(request: HttpRequest, session: ClubSession) -> HttpResponse:
    sections = briefings(session)
    context = {"sections": sections, "has_movement": any(brief for _, brief in sections)}
    return render(request, "desk/briefing.html", context)
