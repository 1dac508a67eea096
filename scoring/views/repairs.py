from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from scoring.actions import attendance, incidents, repairs
from scoring.actions.events.new_movement import replan
from scoring.actions.events.wrong_seats import reseat_players
from scoring.actions.live.late_pair import go_home
from scoring.actions.movement_change import change_movement
from scoring.bridge.night import Missed
from scoring.forms.base import Form, posted
from scoring.forms.chooser import ChooserForm
from scoring.forms.events.new_movement import EventMovementForm
from scoring.forms.layout import LayoutForm
from scoring.forms.repairs import (
    ArrivalForm,
    CancelRoundsForm,
    ComingInForm,
    DepartureForm,
    SeatsForm,
    SwapForm,
    WrongBoardForm,
)
from scoring.forms.section_layout import answers_describing
from scoring.models import ClubSession, Role, Section, TravellerRow
from scoring.models.incident import IncidentKind
from scoring.models.session import mention
from scoring.queries.events.repairs import Repair, offered_in
from scoring.queries.history import incidents_of
from scoring.views.access import session_page, user_of
from scoring.views.events.offered import where_offered
from scoring.views.preview import preview_then_save

_LINES_RETURN = "Without it, the lines go back to how the movement and the other repairs have them."
_IN_A_MATCH = (
    ". If the other table was switched too, the match is scored as usual. If not, each team held "
    "the same cards twice, so those boards cannot be compared and need a ruling (Law 86)."
)
_HALF_PLAYED = (
    " A match that has then been played at only one table has no points, unless you rule on it."
    " To end an American Whist early, change its movement to fewer rounds instead."
)
_TAKING_BACK = {
    IncidentKind.JOINED: "Without it, the seat is empty again and the pair leaves the session.",
    IncidentKind.EXTRA: "Without it, the pair leaves the session and the movement is as it was.",
    IncidentKind.RENUMBERED: "The board gets its old number back, and keeps its results.",
    IncidentKind.REMOVED: "The board comes back with empty lines. For its results too, undo the "
    "removal in the history instead.",
    IncidentKind.WRONG_BOARD: "Their result goes, and so do the averages that it caused.",
}


@session_page(Role.SCORER)
def swap(request: HttpRequest, session: ClubSession, pk: int) -> HttpResponse:
    row = get_object_or_404(session.rows, pk=pk)
    if len(row.ns.entrant_numbers) > 1:
        return _wrong_seats(request, row)
    outcome = _IN_A_MATCH if row.ns.plays_for else ", and both pairs stay in their own list."
    return preview_then_save(
        request,
        session,
        SwapForm(posted(request), row),
        lambda answers: repairs.swap_direction(
            row,
            user_of(request),
            repairs.Reach(answers["reach"]),
            answers.get("both_tables", False),
        ),
        heading="The pairs sat the wrong way round",
        about=f"{row.ew} held the North-South cards, and {mention(row.ns)} the East-West. "
        f"The score stays with the cards{outcome}",
        then=session.url("board-desk", row.board.number),
    )


def _wrong_seats(request: HttpRequest, row: TravellerRow) -> HttpResponse:
    form = SeatsForm(posted(request), row)
    return preview_then_save(
        request,
        row.session,
        form,
        lambda answers: reseat_players(
            row, user_of(request), form.seated, whole_round=answers["reach"] == repairs.Reach.TABLE
        ),
        heading="Players sat in the wrong seats",
        about="Say who really held each hand. The score stays with the cards.",
        then=row.session.url("board-desk", row.board.number),
    )


@session_page(Role.SCORER)
@where_offered(Repair.WRONG_BOARD)
def wrong_board(request: HttpRequest, session: ClubSession) -> HttpResponse:
    return preview_then_save(
        request,
        session,
        WrongBoardForm(posted(request), session, request.GET.get("board", "")),
        lambda answers: repairs.record_wrong_board(user=user_of(request), **answers),
        heading="A table played the wrong board",
        about="Their result stands. The pairs who were due to play it against them get "
        "average-plus. The board they should have played stays open for a result or a ruling.",
    )


@session_page(Role.SCORER)
@where_offered(Repair.NEW_MOVEMENT)
def new_movement(request: HttpRequest, session: ClubSession, letter: str) -> HttpResponse:
    section = get_object_or_404(session.sections, letter=letter)
    if session.rules.event.kind.has_own_entrants:
        return _new_event_movement(request, section)
    chooser = ChooserForm(posted(request), session.setup)
    data = None if chooser.is_asking else posted(request)
    form = LayoutForm(data, session.club, initial=answers_describing(section) | chooser.answers)
    return preview_then_save(
        request,
        session,
        form,
        lambda answers: change_movement(
            section,
            user_of(request),
            form.layout,
            {name: answer for name, answer in answers.items() if answer is not None}
            | chooser.remembered,
        ),
        heading=_in(section, "Change the movement"),
        about="Every score is kept. It stays on its North-South pair’s line where it can, and "
        "otherwise in its place on the traveller. Pair numbers that you typed yourself stay.",
        then=session.url("enter-next"),
        template="desk/movement.html",
        chooser=chooser,
    )


def _new_event_movement(request: HttpRequest, section: Section) -> HttpResponse:
    form = EventMovementForm(posted(request), section)
    return preview_then_save(
        request,
        section.session,
        form,
        lambda _: replan(section, user_of(request), form.layout),
        heading="Change the movement",
        about="The names are kept, and so is every score. So once play has begun, the new "
        "movement must have the same tables on the boards that were played, as a shorter or a "
        "longer one of the same kind does.",
        then=section.session.url("briefing"),
        back=section.session.url("desk"),
    )


@session_page(Role.SCORER)
def arrival(request: HttpRequest, session: ClubSession, letter: str) -> HttpResponse:
    section = get_object_or_404(session.sections, letter=letter)
    noun, has_seats = session.rules.event.kind.entrant, Repair.EXTRA_PAIR in offered_in(session)

    def arrive(answers: dict[str, Any]) -> None:
        who, when = answers["pair"], (answers["round"], Missed(answers["missed"]))
        if has_seats:
            attendance.arrive_late(section, user_of(request), who, *when)
        else:
            attendance.come_in(who, user_of(request), *when)

    return preview_then_save(
        request,
        session,
        (ArrivalForm if has_seats else ComingInForm)(posted(request), section),
        arrive,
        heading=_in(section, f"A {noun} arrived late"),
        about=f"Results that are already in stay as they are. If the {noun} had gone home before "
        "this round, they have come back.",
    )


@session_page(Role.SCORER)
def departure(request: HttpRequest, session: ClubSession, letter: str) -> HttpResponse:
    section = get_object_or_404(session.sections, letter=letter)
    kind = session.rules.event.kind
    return preview_then_save(
        request,
        session,
        DepartureForm(posted(request), section),
        lambda answers: go_home(
            answers["pair"], user_of(request), answers["round"], Missed(answers["missed"])
        ),
        heading=_in(section, f"A {kind.entrant} went home early"),
        about=f"Results that are already in stay as they are. If the {kind.entrant} is already "
        "recorded as having gone, this replaces that."
        + " They are left out of rounds that are still to be drawn."
        * kind.is_swiss,
    )


@session_page(Role.SCORER)
@where_offered(Repair.CANCELLED_ROUND)
def cancel_rounds(request: HttpRequest, session: ClubSession, letter: str) -> HttpResponse:
    section = get_object_or_404(session.sections, letter=letter)
    return preview_then_save(
        request,
        session,
        CancelRoundsForm(posted(request), section),
        lambda answers: attendance.cancel_rounds(
            section, user_of(request), answers["round"], void_results=answers["void_results"]
        ),
        heading=_in(section, "Cancel the last round"),
        about="Its empty lines leave the travellers, and every later round’s too."
        + _HALF_PLAYED * session.rules.event.kind.has_teams,
    )


@session_page(Role.SCORER)
def take_back(request: HttpRequest, session: ClubSession, pk: int) -> HttpResponse:
    found = [(each, words) for each, words in incidents_of(session) if each.pk == pk]
    if not found:
        if not session.changes.filter(after__incident__has_key=str(pk)).exists():
            raise Http404
        messages.info(request, "That has been taken back already.")
        return redirect(session.url("desk"))
    incident, words = found[0]
    return preview_then_save(
        request,
        session,
        Form(posted(request)),
        lambda _: incidents.take_back(incident, user_of(request)),
        heading="Take this back",
        about=f"{words}. {_TAKING_BACK.get(IncidentKind(incident.kind), _LINES_RETURN)}",
    )


def _in(section: Section, heading: str) -> str:
    return f"{section}: {heading[0].lower()}{heading[1:]}" if section.has_others else heading
