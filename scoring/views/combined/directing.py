from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from scoring.actions.combined import delete_event, save_event, set_carry_overs, tie_sessions
from scoring.bridge.combined.shares import carry_over_unit
from scoring.bridge.refusal import Refusal
from scoring.formats.dates import YEARS
from scoring.forms.base import posted
from scoring.forms.combined.entries import CarryOversForm, JoinsForm
from scoring.forms.combined.event import EventForm
from scoring.forms.ids import sent_number
from scoring.models import Club, CombinedEvent, Role
from scoring.queries.combined.scoring import Scored, score_event
from scoring.views.access import club_page
from scoring.views.confirm import confirm


@club_page(Role.DIRECTOR)
def edit(request: HttpRequest, club: Club, pk: int | None = None) -> HttpResponse:
    event = (
        CombinedEvent(club=club) if pk is None else get_object_or_404(club.combined_events, pk=pk)
    )
    year = sent_number(request.GET.get("year", ""))
    form = EventForm(posted(request), event, year if year in YEARS else None)
    if form.is_valid():
        with form.showing_refusals():
            save_event(event, **form.cleaned_data)
            messages.success(request, "The event is saved.")
            return redirect(event)
    return render(request, "combined/form.html", {"form": form, "event": event})


@club_page(Role.DIRECTOR)
def delete(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    doomed = get_object_or_404(club.combined_events, pk=pk)
    return confirm(
        request,
        partial(delete_event, doomed),
        verb="Delete this event",
        effect=f"“{doomed}” goes, with its substitutes and carry-overs. Its sessions stay.",
        done=f"“{doomed}” is deleted.",
        then=reverse("combined-events", args=[club.slug]),
        back=doomed.get_absolute_url(),
    )


def _scored(request: HttpRequest, event: CombinedEvent) -> Scored | None:
    """Otherwise it says why there are no entries."""
    try:
        if scored := score_event(event, with_drafts=True):
            return scored
        messages.warning(request, "There are no entries until one of the sessions has scores.")
    except Refusal:
        messages.warning(request, "There are no entries until the sessions can be added up.")
    return None


@club_page(Role.DIRECTOR)
def joins(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    event = get_object_or_404(club.combined_events, pk=pk)
    if not (scored := _scored(request, event)):
        return redirect(event)
    form = JoinsForm(posted(request), scored)
    sent = {name for name in request.POST if name in scored.tokens.values()}
    if form.is_valid():
        with form.showing_refusals():
            if any(request.POST[name] for name in sent - form.fields.keys()):
                raise Refusal("Nothing was saved, because the entries have just changed.")
            tie_sessions(event, form.cleaned_data)
            messages.success(request, "The joins are saved.")
            return redirect(event)
    return render(request, "combined/joins.html", {"form": form, "event": event})


@club_page(Role.DIRECTOR)
def carry_overs(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    event = get_object_or_404(club.combined_events, pk=pk)
    if not (scored := _scored(request, event)):
        return redirect(event)
    form, combined = CarryOversForm(posted(request), event, scored), scored.combined
    unit = carry_over_unit(combined.rules, combined.plan.total)
    form.around = (unit, sorted(form.fields))
    if form.is_valid():
        with form.showing_refusals():
            set_carry_overs(event, form.amounts)
            messages.success(request, "The carry-overs are saved.")
            return redirect(event)
    context = {"form": form, "event": event, "unit": unit, "kind": combined.rules.event.kind}
    return render(request, "combined/carry_overs.html", context)
