"""A team's line-ups, round by round."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.actions.events.line_ups import set_line_up
from scoring.bridge.movements.movement import numbered
from scoring.bridge.seats import Side
from scoring.forms.base import posted
from scoring.forms.events.line_ups import LineUpForm
from scoring.models import ClubSession, Entrant, Role
from scoring.queries.events.line_ups import LineUp, Turn, boards_seen_twice, line_ups_of
from scoring.queries.names.places import FEWEST_IN_TEAM
from scoring.views.access import session_page, user_of
from scoring.views.events.names import not_for_this_event
from scoring.views.outcome import saying


@session_page(Role.SCORER)
def line_ups(request: HttpRequest, session: ClubSession) -> HttpResponse:
    """`?team=` is an id, so that a page left open still means its team after a renumbering."""
    teams = list(session.entrants.all())
    if not (session.rules.event.kind.has_teams and teams):
        return not_for_this_event(request, session, "teams to line up")
    wanted = request.GET.get("team", str(teams[0].pk))
    if (team := next((each for each in teams if str(each.pk) == wanted), None)) is None:
        raise Http404
    found, here = line_ups_of(team), f"{session.url('line-ups')}?team={team.pk}"
    turn = next((each for each in found if request.GET.get("round", each.id) == each.id), None)
    if turn is None and ("round" in request.GET or request.method == "POST"):
        messages.error(request, f"{team} does not play in that round.")
        return redirect(here)
    names = _names(team, found)
    form = LineUpForm(posted(request), names, found, turn) if turn else None
    if turn and form and form.is_valid():
        with form.showing_refusals():
            with saying(request, session, f"{team}’s line-up is saved."):
                set_line_up(team, user_of(request), form.turns, form.places)
            return redirect(f"{here}&round={turn.id}")
    context = {
        "teams": teams,
        "team": team,
        "turn": turn,
        "form": form,
        "turns": [
            (each, [" & ".join(map(names.__getitem__, line_up.places(side))) for side in Side])
            for each, line_up in found.items()
        ],
        "seen_twice": [
            (names[place], numbered("board", boards))
            for place, boards in boards_seen_twice(found.values()).items()
        ],
    }
    return render(request, "events/line_ups.html", context)


def _names(team: Entrant, found: dict[Turn, LineUp]) -> dict[int, str]:
    """By place. One that is still to be named can be lined up all the same."""
    names = {each.place: each.player.name for each in team.places.select_related("player")}
    seated = (place for each in found.values() for side in Side for place in each.places(side))
    places = sorted({*names, *seated, *range(1, FEWEST_IN_TEAM + 1)})
    return {place: names.get(place, f"Player {place}") for place in places}
