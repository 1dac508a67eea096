from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone

from scoring.actions.regular_sessions import save_regular
from scoring.actions.sessions import set_regular
from scoring.bridge.rules import Event
from scoring.forms.base import posted
from scoring.forms.ids import sent_number
from scoring.forms.regular_session import RegularSessionForm, modelled_on, unsaved_regular
from scoring.models import Club, Role
from scoring.views.access import club_page, user_of
from scoring.views.confirm import confirm
from scoring.views.start import named_event


@club_page(Role.SCORER)
def regular_sessions(request: HttpRequest, club: Club) -> HttpResponse:
    kept = Q(sessions__deleted_at=None)
    regulars = club.regular_sessions.annotate(
        played=Count("sessions", filter=kept), last_played=Max("sessions__date", filter=kept)
    ).order_by("weekday", "pk")
    context = {
        "running": [regular for regular in regulars if not regular.retired],
        "retired": [regular for regular in regulars if regular.retired],
        "latest": club.sessions.filter(deleted_at=None).order_by("date", "pk").last(),
    }
    return render(request, "regular_sessions/list.html", context)


@club_page(Role.SCORER)
def edit(request: HttpRequest, club: Club, pk: int | None = None) -> HttpResponse:
    """A new one may be modelled on a session, which then belongs to it."""
    model = None
    if pk is not None:
        regular = get_object_or_404(club.regular_sessions, pk=pk)
    elif "from" in request.GET:
        sessions = club.sessions.filter(deleted_at=None)
        model = get_object_or_404(sessions, pk=sent_number(request.GET["from"]))
        regular = modelled_on(model)
    else:
        regular = unsaved_regular(club, named_event(request), timezone.localdate().isoweekday())
    form, heading = RegularSessionForm(posted(request), regular), regular.name if pk else ""
    form.starts_from_stored = pk is not None
    if form.is_valid():
        with form.showing_refusals("name"), transaction.atomic():
            save_regular(regular, **form.answers())
            if model:
                set_regular(model, user_of(request), regular)
            kept = " Sessions already started stay as they are." if pk else ""
            messages.success(request, f"{regular} is saved.{kept}")
            return redirect("regular-sessions", club.slug)
    context: dict[str, object] = {
        "form": form,
        "rules_form": form.rules_form,
        "regular": regular,
        "heading": heading,
    }
    context |= {"event_rules_form": form.event_rules_form, "event": regular.rules.event}
    context |= {"model": model, "events": [] if pk or model else list(Event)}
    return render(request, "regular_sessions/form.html", context)


@club_page(Role.SCORER)
def retire(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    """Or brings it back. The page's words say which, and a stale page is asked again."""
    regular = get_object_or_404(club.regular_sessions, pk=pk)
    if regular.retired:
        verb, done = f"Bring back {regular}", f"{regular} is running again."
        effect = f"It will be offered every {regular.get_weekday_display()}."
    else:
        verb, done = f"Retire {regular}", f"{regular} is retired."
        effect = "It will no longer be offered. Its results stay, and you can bring it back."
    return confirm(
        request,
        lambda: save_regular(regular, retired=not regular.retired),
        verb=verb,
        effect=effect,
        done=done,
        then=reverse("regular-sessions", args=[club.slug]),
    )
