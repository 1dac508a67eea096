from collections.abc import Iterator

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from scoring.actions import pairs
from scoring.bridge.figures import counted
from scoring.bridge.refusal import Refusal
from scoring.forms.base import posted
from scoring.forms.names import NamesForm, PairForm, SearchForm
from scoring.models import ClubSession, Role
from scoring.queries.names.last_time import Repeat, last_night, pairs_to_add, repeat_of, when_words
from scoring.queries.names.search import PlayerSearch, name_and_number
from scoring.views.access import session_page, user_of
from scoring.views.confirm import confirm
from scoring.views.events.names import entrant_names, not_for_this_event, removal_effect
from scoring.views.names_saved import listed, saying_who_is_new
from scoring.views.outcome import saying


@session_page(Role.SCORER)
def names(request: HttpRequest, session: ClubSession) -> HttpResponse:
    if session.rules.event.kind.has_own_entrants:
        return entrant_names(request, session)
    form = NamesForm(posted(request), session)
    if not form.pairs:
        return _without_pairs(request, session, form)
    if form.is_valid():
        with form.showing_refusals():
            _save(request, session, form)
            return redirect(session.url("names"))
    has_gaps = not all(pair.first_player_id and pair.second_player_id for pair in form.pairs)
    night = last_night(session) if has_gaps else None
    context = {
        "form": form,
        "is_done": not (has_gaps or form.is_bound),
        "last_time": night and when_words(night, session.date),
    }
    return render(request, "session/names.html", context)


def _without_pairs(request: HttpRequest, session: ClubSession, form: NamesForm) -> HttpResponse:
    night = last_night(session)
    copies = pairs_to_add(night, session) if night else []
    if form.is_valid():
        with form.showing_refusals():
            if not (night and copies and "repeat" in request.POST):
                raise Refusal("Nothing was saved, because this session has no pairs.")
            pairs.add_first_pairs(session, user_of(request), copies)
            added = f"Added {counted(len(copies), 'pair')} from {night.words}."
            messages.success(request, f"{added} Check their numbers against the travellers.")
            return redirect(session.url("names"))
    last_time = when_words(night, session.date) if night and copies else None
    return render(request, "names/no_pairs.html", {"form": form, "last_time": last_time})


def _save(request: HttpRequest, session: ClubSession, form: NamesForm) -> None:
    notes = [*form.notes, *(_repeat(session, form) if "repeat" in request.POST else ())]
    with saying_who_is_new(request, session, form.changes.values(), notes):
        pairs.name_pairs(session, user_of(request), form.changes)


def _repeat(session: ClubSession, form: NamesForm) -> list[str]:
    """Adds last time's pairs to what was typed, and says what that comes to."""
    if (night := last_night(session)) is None:
        return ["There is no earlier session with names to copy."]
    repeat = repeat_of(night, form.pairs, form.sitting())
    for (pair_id, place), player in repeat.seats.items():
        form.changes[pair_id, pairs.PLAYER_SEATS[place]] = player
    filled = len({pair_id for pair_id, _ in repeat.seats})
    source = night.words
    sitting = form.sitting()
    gaps = [form.label_of(pair) for pair in form.pairs if not all(sitting[pair.pk])]
    return [
        f"Filled in {counted(filled, 'pair')} from {source}."
        if filled
        else f"Nobody was copied from {source}.",
        *_loose_ends(repeat, gaps),
    ]


def _loose_ends(repeat: Repeat, gaps: list[str]) -> Iterator[str]:
    if repeat.moved:
        have = "has" if repeat.moved == 1 else "have"
        yield f"{counted(repeat.moved, 'pair')} {have} a different number this time."
    if no_room := [" & ".join(map(str, players)) for players in repeat.no_room]:
        yield f"There was no room for {listed(no_room, 'pair')}."
    if alone := [player.name for player in repeat.partner_taken]:
        yield f"Left out, as their partner is with somebody else: {listed(alone, 'player')}."
    if gaps:
        yield f"Still to name: {listed([f'pair {label}' for label in gaps], 'pair')}."


@session_page(Role.SCORER)
@require_safe
def find_names(request: HttpRequest, session: ClubSession) -> HttpResponse:
    form = SearchForm(request.GET)
    if not form.is_valid():
        return JsonResponse({"errors": form.errors}, status=400)
    asked, search = form.cleaned_data, PlayerSearch(session)
    name, number = name_and_number(asked["q"])
    matches = [
        {
            "id": player.pk,
            "name": player.name,
            "label": search.labels[player.pk],
            "details": search.details(player),
            "is_safe": is_safe,
        }
        for player, is_safe in search.matches(asked["q"], asked["partner"], asked["seated"])
    ]
    newcomer = {"name": name, "number": number, "is_namesake": search.is_a_name(name)}
    return JsonResponse({"matches": matches, "newcomer": newcomer if name else None})


@session_page(Role.SCORER)
def edit_pair(request: HttpRequest, session: ClubSession, pk: int | None = None) -> HttpResponse:
    if session.rules.event.kind.has_own_entrants:
        return not_for_this_event(request, session, "pairs of its own")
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
    if session.rules.event.kind.has_own_entrants:
        return not_for_this_event(request, session, "pairs of its own")
    pair = get_object_or_404(session.pairs, pk=pk)
    results = session.rows.filter(Q(ns=pair) | Q(ew=pair)).exclude(ns_points=None).count()
    return confirm(
        request,
        lambda: pairs.remove_pair(pair, user_of(request)),
        verb=f"Remove pair {pair.label}",
        effect=removal_effect(session, results),
        done=f"{pair} is removed.",
        then=session.url("names"),
    )
