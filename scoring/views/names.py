from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from scoring.actions import pairs
from scoring.actions.players import hidden_in_doubt
from scoring.bridge.figures import counted
from scoring.forms.base import posted
from scoring.forms.names import NamesForm, PairForm
from scoring.models import ClubSession, Role
from scoring.views.access import session_page, user_of
from scoring.views.confirm import confirm
from scoring.views.outcome import saying


@session_page(Role.SCORER)
def names(request: HttpRequest, session: ClubSession) -> HttpResponse:
    form = NamesForm(posted(request), session)
    if form.is_valid():
        with form.showing_refusals():
            # Listing a few new players lets the scorer catch a misspelt regular.
            new = [name for name in form.changes.values() if isinstance(name, str)]
            who = ", ".join(new) if len(new) <= 8 else counted(len(new), "player")
            with saying(request, session, "Names saved." + f" New to the club: {who}." * bool(new)):
                pairs.name_pairs(session, user_of(request), form.changes)
            for hidden in session.club.players.filter(name__in=new, hidden=True):
                messages.warning(request, hidden_in_doubt(hidden))
            return redirect(session.url("names"))
    return render(request, "session/names.html", {"form": form})


@session_page(Role.SCORER)
def edit_pair(request: HttpRequest, session: ClubSession, pk: int | None = None) -> HttpResponse:
    pair = None if pk is None else get_object_or_404(session.pairs, pk=pk)
    form = PairForm(posted(request), session, pair)
    context = {"form": form, "pair": pair, "heading": str(pair or "Add a pair")}
    if form.is_valid():
        with form.showing_refusals("number"):
            changed = form.changed_pair()
            with saying(request, session, f"{changed} is saved."):
                pairs.save_pair(changed, user_of(request))
            return redirect(session.url("names"))
    return render(request, "session/pair.html", context)


new_pair = edit_pair


@session_page(Role.SCORER)
def remove_pair(request: HttpRequest, session: ClubSession, pk: int) -> HttpResponse:
    pair = get_object_or_404(session.pairs, pk=pk)
    results = session.rows.filter(Q(ns=pair) | Q(ew=pair)).exclude(ns_points=None).count()
    return confirm(
        request,
        lambda: pairs.remove_pair(pair, user_of(request)),
        verb=f"Remove pair {pair.label}",
        effect=f"Its traveller lines go too, with {counted(results, 'result')}. "
        "Its opponents will have sat those boards out.",
        done=f"{pair} is removed.",
        then=session.url("names"),
    )
