from collections.abc import Iterator

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from scoring.actions import pairs
from scoring.actions.players import hidden_in_doubt
from scoring.bridge.facts import Person
from scoring.bridge.figures import counted
from scoring.bridge.refusal import Refusal
from scoring.forms.base import posted
from scoring.forms.names import NamesForm, PairForm, SearchForm
from scoring.models import ClubSession, Role
from scoring.queries.names.habits import Night
from scoring.queries.names.last_time import Repeat, last_night, pairs_to_add, repeat_of, when_words
from scoring.queries.names.search import PlayerSearch, name_and_number
from scoring.views.access import session_page, user_of
from scoring.views.confirm import confirm
from scoring.views.outcome import saying

_MOST_LISTED = 8


@session_page(Role.SCORER)
def names(request: HttpRequest, session: ClubSession) -> HttpResponse:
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
        "regulars": [form.search.labels[player.pk] for player in form.search.regulars()],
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
            added = f"Added {counted(len(copies), 'pair')} from {_source(night)}."
            messages.success(request, f"{added} Check their numbers against the travellers.")
            return redirect(session.url("names"))
    last_time = when_words(night, session.date) if night and copies else None
    return render(request, "session/names.html", {"form": form, "last_time": last_time})


def _source(night: Night) -> str:
    return f"{night.title}, {night.date.day} {night.date:%B}"


def _save(request: HttpRequest, session: ClubSession, form: NamesForm) -> None:
    notes = [*form.notes, *(_repeat(session, form) if "repeat" in request.POST else ())]
    new = [
        each if isinstance(each, str) else each.name
        for each in form.changes.values()
        if isinstance(each, str | Person)
    ]
    # Listing a few new players lets the scorer catch a misspelt regular.
    who = _listed(new, "player")
    with saying(request, session, "Names saved." + f" New to the club: {who}." * bool(new)):
        pairs.name_pairs(session, user_of(request), form.changes)
    if notes:
        messages.info(request, " ".join(notes))
    hidden = session.club.players.filter(name__in=new, hidden=True)
    for player in {each.name: each for each in hidden}.values():
        messages.warning(request, hidden_in_doubt(player))


def _repeat(session: ClubSession, form: NamesForm) -> list[str]:
    """Adds last time's pairs to what was typed, and says what that comes to."""
    if (night := last_night(session)) is None:
        return ["There is no earlier session with names to copy."]
    repeat = repeat_of(night, form.pairs, form.sitting())
    for (pair_id, place), player in repeat.seats.items():
        form.changes[pair_id, pairs.PLAYER_SEATS[place]] = player
    filled = len({pair_id for pair_id, _ in repeat.seats})
    source = _source(night)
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
        yield f"There was no room for {_listed(no_room, 'pair')}."
    if alone := [player.name for player in repeat.partner_taken]:
        yield f"Left out, as their partner is with somebody else: {_listed(alone, 'player')}."
    if gaps:
        yield f"Still to name: {_listed([f'pair {label}' for label in gaps], 'pair')}."


def _listed(items: list[str], thing: str) -> str:
    return ", ".join(items) if len(items) <= _MOST_LISTED else counted(len(items), thing)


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
