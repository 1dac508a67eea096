"""The names page where the entrants are teams or individuals."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.actions.events.naming import save_names
from scoring.bridge.figures import counted
from scoring.forms.base import posted
from scoring.forms.events.names import EntrantNamesForm
from scoring.models import ClubSession
from scoring.queries.events.entrants import entrants_to_copy, last_night_like, why_none_can_join
from scoring.queries.names.last_time import when_words
from scoring.views.access import user_of
from scoring.views.names_saved import listed, saying_who_is_new


def entrant_names(request: HttpRequest, session: ClubSession) -> HttpResponse:
    form = EntrantNamesForm(posted(request), session)
    if not form.entrants:
        return render(request, "events/no_entrants.html")
    if form.is_valid():
        with form.showing_refusals():
            notes = [*form.notes, *(_repeat(session, form) if "repeat" in request.POST else ())]
            with saying_who_is_new(request, session, form.changes.values(), notes):
                save_names(session, user_of(request), form.changes, form.team_names)
            return redirect(session.url("names"))
    night = last_night_like(session) if (has_gaps := bool(form.unfinished())) else None
    context = {
        "form": form,
        "is_done": not (has_gaps or form.is_bound),
        "last_time": night and when_words(night, session.date),
        "can_add": not why_none_can_join(session),
    }
    return render(request, "events/names.html", context)


def _repeat(session: ClubSession, form: EntrantNamesForm) -> list[str]:
    """Adds last time's entrants to what was typed, and says what that comes to."""
    if (night := last_night_like(session)) is None:
        return ["There is no earlier session with names to copy."]
    noun = session.rules.event.kind.entrant
    sitting = {number: {*map(form.who_is_in, own)} - {None} for number, own in form.places.items()}
    empty = [number for number, who in sitting.items() if not who]
    names = {each.number: each.name for each in form.entrants} | form.team_names
    filled, no_room = 0, []
    for number, earlier, players in entrants_to_copy(night, empty, set().union(*sitting.values())):
        if number is None:
            no_room.append(earlier.name or players[min(players)].name)
            continue
        filled += 1
        form.changes |= {at: players[at.place] for at in form.places[number] if at.place in players}
        form.team_names[number] = names[number] or earlier.name
    done = f"Filled in {counted(filled, noun)}" if filled else "Nobody was copied"
    gaps = [str(each).lower() for each in form.unfinished()]
    return [
        f"{done} from {night.words}.",
        *([f"There was no room for {listed(no_room, noun)}."] if no_room else []),
        *([f"Still to name: {listed(gaps, noun)}."] if gaps else []),
    ]


def not_for_this_event(request: HttpRequest, session: ClubSession, things: str) -> HttpResponse:
    messages.error(request, f"This is {session.rules.event.kind.words}, which has no {things}.")
    return redirect(session.url("names"))


def removal_effect(session: ClubSession, results: int) -> str:
    is_swiss = session.rules.event.kind.is_swiss
    outcome = "have a bye in those rounds" if is_swiss else "have sat those boards out"
    return (
        f"Its traveller lines go too, with {counted(results, 'result')}. "
        f"Its opponents will {outcome}."
    )
