from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from scoring.actions import attendance, repairs
from scoring.actions.attendance import Missed
from scoring.actions.movement_change import change_movement
from scoring.forms.base import posted
from scoring.forms.layout import FIRST_TIME, LayoutForm
from scoring.forms.repairs import (
    ArrivalForm,
    CancelRoundsForm,
    DepartureForm,
    SwapForm,
    WrongBoardForm,
)
from scoring.models import ClubSession, Role
from scoring.views.access import session_page, user_of
from scoring.views.preview import preview_then_save


@session_page(Role.SCORER)
def swap(request: HttpRequest, session: ClubSession, pk: int) -> HttpResponse:
    row = get_object_or_404(session.rows, pk=pk)
    return preview_then_save(
        request,
        session,
        SwapForm(posted(request), row),
        lambda answers: repairs.swap_direction(
            row, user_of(request), repairs.Reach(answers["reach"])
        ),
        heading="The pairs sat the wrong way round",
        about=f"Pair {row.ew.label} held the North-South cards, "
        f"and pair {row.ns.label} the East-West. "
        "The score stays with the cards, and both pairs stay in their own list.",
        then=session.url("board-desk", row.board.number),
    )


@session_page(Role.SCORER)
def wrong_board(request: HttpRequest, session: ClubSession) -> HttpResponse:
    return preview_then_save(
        request,
        session,
        WrongBoardForm(posted(request), session, request.GET.get("board", "")),
        lambda answers: repairs.record_wrong_board(user=user_of(request), **answers),
        heading="A table played the wrong board",
        about="Their result stands. The pairs who were due to play it against them get "
        "average-plus. The board they should have played stays open for a result or a ruling.",
        then=session.url("desk"),
    )


@session_page(Role.SCORER)
def new_movement(request: HttpRequest, session: ClubSession, letter: str) -> HttpResponse:
    section = get_object_or_404(session.sections, letter=letter)
    initial = FIRST_TIME | session.setup
    if (movement := section.movement) and not movement.missing:
        initial["half_table"] = ""  # a late pair may have filled it since
    form = LayoutForm(posted(request), session.club, initial=initial)
    return preview_then_save(
        request,
        session,
        form,
        lambda answers: change_movement(
            section,
            user_of(request),
            form.layout,
            {name: answer for name, answer in answers.items() if answer is not None},
        ),
        heading="Change the movement",
        about="Every score is kept. It stays on its North-South pair’s line where it can, and "
        "otherwise in its place on the traveller. Pair numbers that you typed yourself stay.",
        then=session.url("enter-next"),
        template="desk/movement.html",
    )


@session_page(Role.SCORER)
def arrival(request: HttpRequest, session: ClubSession, letter: str) -> HttpResponse:
    section = get_object_or_404(session.sections, letter=letter)
    return preview_then_save(
        request,
        session,
        ArrivalForm(posted(request), section),
        lambda answers: attendance.arrive_late(
            section, user_of(request), answers["pair"], answers["round"], Missed(answers["missed"])
        ),
        heading="A pair arrived late",
        about="Results that are already in stay as they are.",
        then=session.url("desk"),
    )


@session_page(Role.SCORER)
def departure(request: HttpRequest, session: ClubSession, letter: str) -> HttpResponse:
    section = get_object_or_404(session.sections, letter=letter)
    return preview_then_save(
        request,
        session,
        DepartureForm(posted(request), section),
        lambda answers: attendance.leave_early(
            answers["pair"], user_of(request), answers["round"], Missed(answers["missed"])
        ),
        heading="A pair went home early",
        about="Results that are already in stay as they are.",
        then=session.url("desk"),
    )


@session_page(Role.SCORER)
def cancel_rounds(request: HttpRequest, session: ClubSession, letter: str) -> HttpResponse:
    section = get_object_or_404(session.sections, letter=letter)
    return preview_then_save(
        request,
        session,
        CancelRoundsForm(posted(request), section),
        lambda answers: attendance.cancel_rounds(
            section, user_of(request), answers["round"], void_results=answers["void_results"]
        ),
        heading="Cancel the last round",
        about="Its empty lines leave the travellers, and every later round’s too.",
        then=session.url("desk"),
    )
