from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from scoring.actions.sessions import delete_session, restore_session
from scoring.forms.archive import ArchiveFilter
from scoring.forms.ids import sent_number
from scoring.models import Club, Role
from scoring.queries.access import live_sessions, visible_sessions
from scoring.queries.archive import archive_holdings, narrowed
from scoring.queries.club_page import latest_night, listed_clubs, with_winners
from scoring.queries.honours import holders
from scoring.queries.ladder_leaders import running_leaders
from scoring.queries.twins import twins_of
from scoring.tables.staff import DeletedSessions
from scoring.views.access import club_page, role_of, user_of

SESSIONS_A_PAGE = 20
LADDERS_SHOWN = 3
HOLDERS_SHOWN = 3


def home(request: HttpRequest) -> HttpResponse:
    clubs = listed_clubs()
    if len(clubs) == 1:
        return club_results(request, slug=clubs[0].slug)
    return render(request, "home.html", {"clubs": clubs})


@club_page()
def club_results(request: HttpRequest, club: Club) -> HttpResponse:
    """A filter or a later page shows the archive alone, so that it starts at the top."""
    form = ArchiveFilter(request.GET, archive_holdings(club))
    visible = visible_sessions(club, role_of(request))
    sessions = narrowed(visible, **form.cleaned_data) if form.is_valid() else visible.none()
    page = Paginator(sessions, SESSIONS_A_PAGE).get_page(request.GET.get("page"))
    is_front = not (form.is_used or page.has_previous())
    context = {"page": page, "sessions": with_winners(page), "form": form, "is_front": is_front}
    if is_front:
        context["playing"] = [] if role_of(request) else live_sessions(club)
        context |= {"latest": latest_night(club), "leaders": running_leaders(club, LADDERS_SHOWN)}
        context["holders"] = holders(club, HOLDERS_SHOWN)
    return render(request, "club/results.html", context)


@club_page(Role.SCORER)
def deleted_sessions(request: HttpRequest, club: Club) -> HttpResponse:
    deleted = club.sessions.exclude(deleted_at=None)
    if request.method == "POST":
        chosen = request.POST.get("session", "")
        session = get_object_or_404(deleted, pk=sent_number(chosen))
        twins, answer = twins_of(session), request.POST.get("twins")
        shown = set(map(sent_number, request.POST.getlist("twin")))
        if twins and not (answer and shown >= {twin.pk for twin in twins}):
            return render(request, "club/bring_back.html", {"deleted": session, "twins": twins})
        replaced = twins if answer == "delete" else []
        with transaction.atomic():
            for twin in replaced:
                delete_session(twin, user_of(request))
            restore_session(session, user_of(request), beside_twins=True)
        gone = "".join(f" The other, {twin}, is deleted." for twin in replaced)
        messages.success(request, f"The session is back.{gone}")
        return redirect(session)
    table = DeletedSessions(deleted, request.GET, SESSIONS_A_PAGE)
    return render(request, "club/deleted.html", {"table": table})
