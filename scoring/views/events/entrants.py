"""Adding, renumbering and removing a team or an individual."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from scoring.actions.events import entrants
from scoring.forms.base import posted
from scoring.forms.events.names import EntrantForm
from scoring.models import ClubSession, Role
from scoring.queries.events.entrants import pairs_of, why_it_must_stay, why_none_can_join
from scoring.views.access import session_page, user_of
from scoring.views.confirm import confirm
from scoring.views.events.names import not_for_this_event, removal_effect
from scoring.views.outcome import saying


@session_page(Role.SCORER)
def edit_entrant(request: HttpRequest, session: ClubSession, pk: int | None = None) -> HttpResponse:
    kind = session.rules.event.kind
    if not kind.has_own_entrants:
        return not_for_this_event(request, session, "teams or individuals")
    if pk is None and (why := why_none_can_join(session)):
        messages.error(request, why)
        return redirect(session.url("names"))
    entrant = None if pk is None else get_object_or_404(session.entrants, pk=pk)
    form = EntrantForm(posted(request), session, entrant)
    context = {
        "form": form,
        "entrant": entrant,
        "heading": str(entrant or f"Add a {kind.entrant}"),
        "may_remove": entrant and not why_it_must_stay(entrant),
    }
    if form.is_valid():
        with form.showing_refusals("number"):
            changed = form.changed_entrant()
            with saying(request, session, f"{changed} is saved."):
                entrants.save_entrant(changed, user_of(request))
            return redirect(session.url("names"))
    return render(request, "events/entrant.html", context)


@session_page(Role.SCORER)
def remove_entrant(request: HttpRequest, session: ClubSession, pk: int) -> HttpResponse:
    if not session.rules.event.kind.has_own_entrants:
        return not_for_this_event(request, session, "teams or individuals")
    entrant = get_object_or_404(session.entrants, pk=pk)
    if why := why_it_must_stay(entrant):
        messages.error(request, why)
        return redirect(session.url("names"))
    pairs = pairs_of(entrant)
    results = session.rows.filter(Q(ns__in=pairs) | Q(ew__in=pairs)).exclude(ns_points=None).count()
    has_matches = session.rules.event.kind.has_matches
    return confirm(
        request,
        lambda: entrants.remove_entrant(entrant, user_of(request)),
        verb=f"Remove {str(entrant).lower()}",
        effect=f"Its matches no longer count. {removal_effect(session, results)}"
        if has_matches
        else "This player is on no traveller, so no score changes.",
        done=f"{entrant} is removed.",
        then=session.url("names"),
    )
