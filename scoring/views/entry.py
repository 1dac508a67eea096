"""Traveller entry: the page, and the two addresses its script talks to."""

import json
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.request import RawPostDataException
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from scoring.actions.travellers import MovedOn, save_line
from scoring.bridge.refusal import Refusal
from scoring.forms.entry import LineForm, TravellerForm
from scoring.models import ClubSession, Role, Section
from scoring.queries.entry import (
    board_numbered,
    comes_on_cards,
    next_unfinished,
    progress,
    sections_of,
    travellers_of,
    usual_lines,
)
from scoring.queries.events.entry_lines import points_heading
from scoring.queries.events.match_totals import why_no_totals
from scoring.views.access import session_page, user_of

FIRST_BOARD_LINES = 12  # of the plain form, before any board shows how many tables there are


def _section(request: HttpRequest, sections: list[Section]) -> Section:
    letter = request.GET.get("section", "").upper()
    for section in sections:
        if letter in ("", section.letter.upper()):
            return section
    raise Http404


def _address(session: ClubSession, sections: list[Section], section: Section, number: int) -> str:
    query = f"?{urlencode({'section': section.letter})}" if len(sections) > 1 else ""
    return session.url("enter", number) + query


@session_page(Role.SCORER)
def enter_next(request: HttpRequest, session: ClubSession) -> HttpResponse:
    sections, first_board = sections_of(session), session.boards.first()
    if first_board is None or not sections:
        return render(request, "entry/no_boards.html")
    candidates = [_section(request, sections)] if "section" in request.GET else sections
    for section in candidates:
        if number := next_unfinished(section, travellers_of(section)):
            return redirect(_address(session, sections, section, number))
    return redirect(_address(session, sections, candidates[0], first_board.number))


@session_page(Role.SCORER)
def enter(request: HttpRequest, session: ClubSession, number: int) -> HttpResponse:
    sections = sections_of(session)
    section = _section(request, sections)
    travellers = travellers_of(section)
    traveller = next((each for each in travellers if each.board.number == number), None)
    if traveller is None:
        raise Http404
    expected = 0 if section.stored_movement else usual_lines(travellers) or FIRST_BOARD_LINES
    spare_lines = max(expected - len(traveller.lines), 0) + (1 if section.stored_movement else 3)
    form = TravellerForm(traveller, spare_lines, request.POST or None)
    if request.POST:
        board = get_object_or_404(session.boards, number=number)
        if form.save(section, board, user_of(request), session.club.trick_notation):
            messages.success(request, f"Board {number} is saved.")
            if "stay" not in request.POST:
                number = next_unfinished(section, travellers_of(section), number) or number
            return redirect(_address(session, sections, section, number))

    states, kind = progress(section, travellers), session.rules.event.kind
    context = {
        "sections": sections,
        "section": section,
        "traveller": traveller,
        "form": form,
        "states": states,
        "kind": kind,
        "seated": "players" if kind.entrant == "player" else kind.entrant,
        "takes_totals": not why_no_totals(session.rules),
        "points_heading": points_heading(session),
        "all_done": next_unfinished(section, travellers) is None,
        "setup": {
            "address": session.url("enter-next"),
            "section": section.letter,
            "manySections": len(sections) > 1,
            "hasMovement": bool(section.stored_movement),
            "numberedApart": section.numbered_apart and not kind.has_own_entrants,
            "entrant": kind.entrant,
            "hasMatches": kind.has_matches,
            "onCards": kind.has_matches and (kind.is_swiss or comes_on_cards(travellers)),
            "trickNotation": session.club.trick_notation,
            "revision": session.revision,
            "number": number,
            "boards": [each.as_json() for each in travellers],
        },
    }
    return render(request, "entry/enter.html", context)


@session_page(Role.SCORER)
def boards(request: HttpRequest, session: ClubSession) -> HttpResponse:
    """Every traveller of a section, unless the script already has this revision."""
    section = _section(request, sections_of(session))
    answer: dict[str, Any] = {"revision": session.revision}
    if request.GET.get("revision") != str(session.revision):
        answer["boards"] = [traveller.as_json() for traveller in travellers_of(section)]
    return JsonResponse(answer)


@session_page(Role.SCORER)
@require_POST
def save(request: HttpRequest, session: ClubSession, number: int) -> HttpResponse:
    section, board = _section(request, sections_of(session)), board_numbered(session, number)
    if board is None:
        raise Http404
    try:
        sent = json.loads(request.body)
    except (ValueError, RecursionError, RawPostDataException):  # the last is a form, already read
        sent = None
    if not isinstance(sent, dict):
        return JsonResponse({"message": "The line was not sent as a JSON object."}, status=400)

    answer: dict[str, Any] = {}
    try:
        row, status = save_line(section, board, user_of(request), LineForm(sent).typed_line()), 200
    except MovedOn as moved:
        row, status, answer["message"] = moved.row, 409, str(moved)
    except Refusal as refusal:
        # The cause may be another scorer's line, which the script has not yet fetched.
        answer = {"message": str(refusal), "traveller": travellers_of(section, board)[0].as_json()}
        return JsonResponse(answer, status=422)
    answer |= {"id": row and row.pk, "version": row.version if row else 0}
    answer["board"] = travellers_of(section, board)[0].as_json()
    return JsonResponse(answer, status=status)
