"""The director's page for drawing a Swiss."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.actions.events import swiss_draw
from scoring.bridge.figures import fixed
from scoring.bridge.movements.movement import numbered
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import OddSide
from scoring.bridge.swiss.seating import read_draw
from scoring.forms.base import posted
from scoring.forms.events.draw import DrawForm
from scoring.models import ClubSession, Role, User
from scoring.queries.events.draw_sheet import named
from scoring.queries.events.swiss import RoundDraw, Swiss
from scoring.views.access import session_page, user_of
from scoring.views.outcome import saying

_DONE = {
    "show": "Round {} is shown.",
    "take-back": "The draw for round {} was taken back.",
    "discard": "The proposal for round {} was discarded.",
    "swap": "They have changed places in round {}.",
}


@session_page(Role.SCORER)
def make_draw(request: HttpRequest, session: ClubSession) -> HttpResponse:
    swiss = Swiss(session)
    try:
        swiss.require_drawable()
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(session.url("desk"))
    form = DrawForm(posted(request), swiss)
    if form.is_valid():
        data = form.cleaned_data
        done = _DONE.get(data["step"], "Round {} is proposed. Check it, then show it.")
        with form.showing_refusals({"type": "typed", "swap": "other"}.get(data["step"])):
            with saying(request, session, done.format(data["round"])):
                _take_step(session, user_of(request), data)
            return redirect(session.url("make-draw"))
    return render(request, "events/make_draw.html", {"form": form} | _context(swiss))


def _take_step(session: ClubSession, user: User | None, data: Mapping[str, Any]) -> None:
    number = data["round"]
    match data["step"]:
        case "propose" | "random" as step:
            swiss_draw.propose(
                session,
                user,
                number,
                odd=OddSide(data["odd"]) if data.get("odd") else None,
                at_random=step == "random",
                despite_unfinished=data["despite_unfinished"],
                boards=data["boards"] or 0,
            )
        case "swap":
            swiss_draw.swap(session, user, number, data["one"], data["other"])
        case "type":
            swiss_draw.type_draw(session, user, number, read_draw(data["typed"]))
        case "reopen":
            swiss_draw.reopen(session, user, number)
        case "discard":
            swiss_draw.discard(session, user, number)
        case "show":
            swiss_draw.show(session, user, number)
        case _:
            swiss_draw.take_back(session, user, number)


def _context(swiss: Swiss) -> dict[str, Any]:
    proposal = swiss.proposal
    drawn = proposal or swiss.shown(swiss.last)
    number = proposal.number if proposal else swiss.last + 1
    absent, staying = swiss.absent(number), swiss.staying(number)
    halfway = swiss.staying(drawn.number - 1) if swiss.rules.lagged_draw else []
    return {
        "swiss": swiss,
        "proposal": proposal,
        "drawn": drawn,
        "groups": _groups(swiss, drawn),
        "number": number,
        "after": swiss.after(number),
        "is_extra": 0 < swiss.rules.planned_rounds < number,
        "unfinished": swiss.unfinished(number, earlier_too=bool(proposal)),
        "absent": absent and numbered(swiss.noun, absent),
        "staying": staying and numbered(swiss.noun, staying),
        "halfway": halfway and numbered(swiss.noun, halfway),
        "warnings": [*swiss.warnings(drawn), *(() if proposal else swiss.gone_since_shown())],
        "misfit": proposal and swiss.misfit(proposal),
        "is_outdated": proposal and proposal.drawn_on != swiss.digest(number),
        "unit": swiss.rules.event.kind.heading(swiss.rules),
    }


def _groups(swiss: Swiss, drawn: RoundDraw) -> list[tuple[str, list[Any]]]:
    """A heading and its sides, each with a total, for every match and for the bye or triangle."""
    totals, draw = swiss.totals(drawn.number), drawn.draw
    who = {
        key.number: (named(entrant), fixed(totals[key.number]))
        for key, entrant in swiss.facts.entrant_by_key.items()
    }
    groups: list[tuple[str, tuple[int, ...]]] = [("", match) for match in draw.matches]
    groups += [(f"{drawn.odd.title()} triangle", draw.triangle)] * bool(draw.triangle)
    if drawn is swiss.proposal:
        groups += [("Bye", (draw.bye,))] if draw.bye else []
    else:
        groups += [("Bye", (side,)) for side in swiss.byes(drawn.number)]
    return [(title, [who[side] for side in sides if side in who]) for title, sides in groups]
