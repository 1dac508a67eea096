"""Adding sessions to ladders and leaving them out, from either side."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from scoring.actions.ladders import tag_session
from scoring.forms.base import posted
from scoring.forms.ladders import TagsForm
from scoring.models import Club, ClubSession, Role
from scoring.queries.ladder_sessions import (
    MOST_LISTED,
    ladders_on_offer,
    sessions_on_offer,
    taggings,
)
from scoring.views.access import club_page, session_page


@club_page(Role.DIRECTOR)
def of_ladder(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    ladder = get_object_or_404(club.ladders, pk=pk)
    page = Paginator(sessions_on_offer(ladder), MOST_LISTED).get_page(request.GET.get("page"))
    form = TagsForm(posted(request), taggings(ladder, list(page)), of_session=False)
    if _saved(request, form):
        return redirect(ladder)
    return render(request, "ladders/sessions.html", {"ladder": ladder, "form": form, "page": page})


@session_page(Role.SCORER)
def of_session(request: HttpRequest, session: ClubSession) -> HttpResponse:
    offered = [taggings(ladder, [session])[0] for ladder in ladders_on_offer(session)]
    form = TagsForm(posted(request), offered, of_session=True)
    if _saved(request, form):
        return redirect(session.url("desk"))
    return render(request, "ladders/of_session.html", {"form": form})


def _saved(request: HttpRequest, form: TagsForm) -> bool:
    if form.is_valid():
        with form.showing_refusals(), transaction.atomic():
            for each, counts in (changes := form.changes()):
                tag_session(each.ladder, each.session, counts)
            messages.success(request, "The choice is saved." if changes else "Nothing was changed.")
            return True
    return False
