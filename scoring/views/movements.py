"""The club's own movements, and any movement as a table to download."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from scoring.actions.movements import save_movement
from scoring.bridge.figures import counted
from scoring.bridge.movements.description import in_full
from scoring.bridge.movements.movement import Movement
from scoring.bridge.movements.recorded import recorded_movement
from scoring.bridge.movements.table_cards import table_cards
from scoring.bridge.refusal import Refusal
from scoring.formats.movement_table import MOST_BYTES, read_movement_table, write_movement_table
from scoring.formats.plain_letters import slug_of
from scoring.forms.base import posted
from scoring.forms.layout import FIRST_TIME, NO_MOVEMENT, LayoutForm
from scoring.forms.movements import MovementNameForm, UploadForm
from scoring.models import Club, ClubSession, Role
from scoring.queries.results import results_of
from scoring.views.access import club_page, session_page
from scoring.views.attachment import CSV, attachment
from scoring.views.confirm import confirm
from scoring.views.events.offered import pairs_only

INFERRED = (
    "The travellers do not give a round and a table for every line, so these were inferred. "
    "Who meets whom, and on which boards, is as played; the order of play, and any sharing of "
    "boards, may differ from your cards."
)


@club_page(Role.SCORER)
def movements(request: HttpRequest, club: Club) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        name, data = form.cleaned_data["name"], form.cleaned_data["file"].read(MOST_BYTES + 1)
        with form.showing_refusals("file"):
            copies = form.cleaned_data["copies"] or 1
            movement = replace(read_movement_table(data, name), copies=copies)
            with form.showing_refusals("name"):
                return _keep(request, club, name, movement)
    return render(request, "movements/list.html", {"form": form, "saved": club.movements.all()})


@club_page(Role.SCORER)
def movement(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    saved = get_object_or_404(club.movements, pk=pk)
    return render(request, "movements/movement.html", {"saved": saved, **_shown(saved.movement)})


@club_page(Role.SCORER)
def movement_file(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    return _download(get_object_or_404(club.movements, pk=pk).movement)


@club_page(Role.SCORER)
def delete_movement(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    saved = get_object_or_404(club.movements, pk=pk)
    return confirm(
        request,
        saved.delete,
        verb="Delete this movement",
        effect=f"“{saved}” will no longer be offered. Sessions that used it keep their own copy.",
        done=f"“{saved}” is deleted.",
        then=reverse("movements", args=[club.slug]),
        back=reverse("movement", args=[club.slug, pk]),
    )


@club_page(Role.SCORER)
def movement_template(request: HttpRequest, club: Club) -> HttpResponse:
    form = LayoutForm(request.GET or None, club, initial=FIRST_TIME)
    form.leave_out(NO_MOVEMENT)
    if form.is_valid() and isinstance(form.layout, Movement):
        return _download(form.layout)
    return render(request, "movements/template.html", {"layout_form": form})


@session_page(Role.SCORER)
@pairs_only("have its seating kept")
def save_seating(request: HttpRequest, session: ClubSession, letter: str) -> HttpResponse:
    planned = get_object_or_404(session.sections, letter=letter).movement
    lines = [line for line in results_of(session).facts.lines if line.ns.section == letter]
    try:
        seating, inferred = recorded_movement(session.title, lines)
    except Refusal as refusal:
        return render(request, "movements/save.html", {"refusal": refusal})
    seating = replace(seating, copies=planned.copies if planned else 1)
    suggested = f"{session.title}, {len(seating.pairs)} pairs"
    form = MovementNameForm(posted(request), initial={"name": suggested})
    if form.is_valid():
        with form.showing_refusals("name"):
            response = _keep(request, session.club, form.cleaned_data["name"], seating)
            if inferred:
                messages.warning(request, INFERRED)
            return response
    context = {"form": form, "caution": INFERRED if inferred else "", **_shown(seating)}
    return render(request, "movements/save.html", context)


def _keep(request: HttpRequest, club: Club, name: str, movement: Movement) -> HttpResponse:
    saved = save_movement(club, name, movement)
    messages.success(request, f"“{saved}” is saved, and is offered for every new session.")
    return redirect("movement", club.slug, saved.pk)


def _shown(movement: Movement) -> dict[str, Any]:
    return {"points": in_full(movement), "cards": table_cards(movement)}


def _download(movement: Movement) -> HttpResponse:
    name = slug_of(f"{movement.name} {counted(movement.tables, 'table')}")
    return attachment(f"{name}.csv", write_movement_table(movement).encode(), CSV)
