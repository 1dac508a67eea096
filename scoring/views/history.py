from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from scoring.actions.preview import preview
from scoring.actions.undo import undo, undo_details
from scoring.bridge.refusal import Refusal
from scoring.forms.base import Form, posted
from scoring.models import ClubSession, Role
from scoring.queries.history import Entry, entries_of
from scoring.views.access import session_page, user_of

CHANGES_A_PAGE = 40


@session_page(Role.SCORER)
def history(request: HttpRequest, session: ClubSession) -> HttpResponse:
    changes = session.changes.select_related("user")
    page = Paginator(changes, CHANGES_A_PAGE).get_page(request.GET.get("page"))
    undone_by: dict[int | None, int] = {}
    for revision, undoes in changes.exclude(undoes=None).values_list("revision", "undoes"):
        if revision not in undone_by:  # newest first, so an undo that was undone is known by now
            undone_by.setdefault(undoes, revision)
    entries = [
        (entry, undone_by.get(entry.change.revision)) for entry in entries_of(session, list(page))
    ]
    return render(request, "session/history.html", {"page": page, "entries": entries})


@session_page(Role.SCORER)
def undo_change(request: HttpRequest, session: ClubSession, number: int) -> HttpResponse:
    change = get_object_or_404(session.changes.select_related("user"), revision=number)
    context: dict[str, object] = {"entry": entries_of(session, [change])[0]}
    try:
        details = undo_details(change)
        form = context["form"] = Form(posted(request))
        form.around = tuple(detail.words for detail in details)
        if form.is_valid():
            undo(session, user_of(request), number)
            messages.success(request, f"Change {number} is undone.")
            session.refresh_from_db()
            return redirect(session.club if session.deleted_at else session.url("history"))
        context["plan"] = Entry(change, details)
        context["effect"] = preview(session, lambda: undo(session, user_of(request), number))
        context["rules"] = session.rules
    except Refusal as refusal:
        context["refusal"] = str(refusal)
    return render(request, "session/undo.html", context)
