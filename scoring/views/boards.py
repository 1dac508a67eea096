from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from scoring.actions import boards as actions
from scoring.bridge.figures import counted
from scoring.forms.base import posted
from scoring.forms.boards import AddBoardsForm, BoardForm
from scoring.models import ClubSession, Role
from scoring.queries.results import results_of
from scoring.views.access import session_page, user_of
from scoring.views.confirm import confirm
from scoring.views.outcome import saying


@session_page(Role.SCORER)
def boards(request: HttpRequest, session: ClubSession) -> HttpResponse:
    form = AddBoardsForm(posted(request))
    if form.is_valid():
        with form.showing_refusals("numbers"):
            numbers = form.cleaned_data["numbers"]
            actions.add_boards(session, user_of(request), numbers)
            messages.success(request, f"{counted(len(numbers), 'board')} added.")
            return redirect(session.url("boards"))
    listed = session.boards.annotate(results=Count("rows__ns_points")).order_by("number")
    return render(request, "session/boards.html", {"form": form, "boards": listed})


@session_page(Role.SCORER)
def edit_board(request: HttpRequest, session: ClubSession, number: int) -> HttpResponse:
    board = get_object_or_404(session.boards, number=number)
    form = BoardForm(posted(request), initial={"number": number})
    form.around = (board.pk,)  # another board may have been given this number
    if form.is_valid():
        with form.showing_refusals("number"):
            with saying(request, session, "The board is saved."):
                actions.renumber_board(board, user_of(request), form.cleaned_data["number"])
            for warning in results_of(session).facts.warnings():
                if warning.startswith(f"Board {form.cleaned_data['number']},"):
                    messages.warning(request, warning)
            return redirect(session.url("boards"))
    return render(request, "session/board.html", {"form": form, "number": number})


@session_page(Role.SCORER)
def remove_board(request: HttpRequest, session: ClubSession, number: int) -> HttpResponse:
    board = get_object_or_404(session.boards, number=number)
    results = board.rows.exclude(ns_points=None).count()
    return confirm(
        request,
        lambda: actions.remove_board(board, user_of(request)),
        verb=f"Remove board {number}",
        effect=f"Its traveller goes too, with {counted(results, 'result')}.",
        done=f"{board} is removed.",
        about=board.pk,
        then=session.url("boards"),
    )
