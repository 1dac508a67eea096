from fractions import Fraction

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from scoring.actions import rulings
from scoring.actions.boards import mark_board
from scoring.forms.adjusted_score import RulingForm, TeamsRulingForm
from scoring.forms.base import Form, posted
from scoring.forms.rulings import FoulForm, MarkingsForm, PenaltyForm, RankedForm
from scoring.models import ClubSession, Role
from scoring.queries.events.match_rulings import lines_by_match
from scoring.queries.events.other_table import other_tables
from scoring.queries.events.repairs import offered_in
from scoring.queries.live.sources import sources_on_board
from scoring.queries.sheets import Sheets
from scoring.views.access import session_page, user_of
from scoring.views.preview import preview_then_save


def _onward(request: HttpRequest) -> str:
    """For links, so that a director who came from the live board goes back to it."""
    return "?from=board" if request.GET.get("from") == "board" else ""


def _or_the_board(request: HttpRequest, session: ClubSession, usual: str = "") -> str:
    return session.url("live-board") if _onward(request) else usual


@session_page(Role.SCORER)
def choose_board(request: HttpRequest, session: ClubSession) -> HttpResponse:
    if not (boards := session.boards.all()):
        return redirect(session.url("boards"))
    return render(request, "desk/choose_board.html", {"boards": boards, "onward": _onward(request)})


@session_page(Role.SCORER)
def board_desk(request: HttpRequest, session: ClubSession, number: int) -> HttpResponse:
    sheets = Sheets(session)
    if number not in sheets.results.facts.board_by_number:
        raise Http404
    traveller = sheets.traveller(number)
    sources = sources_on_board(session, number)
    points = sheets.kind.line_points(sheets.results)
    lines = {
        shown.line.id: (
            shown,
            points.get(shown.line.id, (None, None)),
            sources.get(shown.line.id or 0, []),
        )
        for shown in traveller.lines
    }
    context = {
        "sheets": sheets,
        "traveller": traveller,
        "matches": lines_by_match(sheets.results, lines),
        "offered": offered_in(session),
        "onward": _onward(request),
    }
    return render(request, "desk/board.html", context)


@session_page(Role.SCORER)
def ruling(request: HttpRequest, session: ClubSession, pk: int) -> HttpResponse:
    row = get_object_or_404(session.rows, pk=pk)
    form_class = TeamsRulingForm if session.rules.event.kind.has_teams else RulingForm
    form = form_class(posted(request), row)
    there = "".join(f" At the other table: {each.result}." for each in other_tables(session, [row]))
    return preview_then_save(
        request,
        session,
        form,
        lambda answers: rulings.give_ruling(row, user_of(request), form.ruling, answers["reason"]),
        heading=f"Board {row.board.number}, {row.ns.label} v {row.ew.label}",
        about=f"At the table: {row.result}. That stays on record.{there}",
        then=_or_the_board(request, session, session.url("board-desk", row.board.number)),
        template="desk/ruling.html",
    )


@session_page(Role.SCORER)
def foul(request: HttpRequest, session: ClubSession, number: int) -> HttpResponse:
    board = get_object_or_404(session.boards, number=number)
    return preview_then_save(
        request,
        session,
        FoulForm(
            posted(request), Sheets(session).traveller(number), session.rules.event.kind.has_teams
        ),
        lambda answers: rulings.foul_board(board, user_of(request), **answers),
        heading=f"Board {number} was fouled",
        about="Some tables played it with cards or hands out of place (Law 87).",
        then=_or_the_board(request, session, session.url("board-desk", number)),
    )


@session_page(Role.SCORER)
def markings(request: HttpRequest, session: ClubSession, number: int) -> HttpResponse:
    board = get_object_or_404(session.boards, number=number)
    initial = {"dealer": board.facts.dealer, "vulnerability": board.facts.vulnerability}
    return preview_then_save(
        request,
        session,
        MarkingsForm(posted(request), initial=initial),
        lambda answers: mark_board(board, user_of(request), **answers),
        heading=f"Board {number} is wrongly marked",
        about="Give the markings on the board itself. They stand for the session (Law 2).",
        then=_or_the_board(request, session, session.url("board-desk", number)),
    )


@session_page(Role.SCORER)
def penalty(request: HttpRequest, session: ClubSession) -> HttpResponse:
    return preview_then_save(
        request,
        session,
        PenaltyForm(posted(request), session),
        lambda answers: rulings.give_penalty(
            answers["pair"], user_of(request), Fraction(answers["size"]), answers["reason"]
        ),
        heading="Give a penalty",
        then=_or_the_board(request, session),
    )


@session_page(Role.SCORER)
def withdraw_penalty(request: HttpRequest, session: ClubSession, pk: int) -> HttpResponse:
    fine = get_object_or_404(session.penalties, pk=pk)
    return preview_then_save(
        request,
        session,
        Form(posted(request)),
        lambda _: rulings.withdraw_penalty(fine, user_of(request)),
        heading=f"Withdraw {fine.whose} penalty",
        about=fine.reason,
    )


@session_page(Role.SCORER)
def unranked(request: HttpRequest, session: ClubSession) -> HttpResponse:
    noun = session.rules.event.kind.entrant
    return preview_then_save(
        request,
        session,
        RankedForm(posted(request), session),
        lambda answers: rulings.set_ranked(
            answers["pair"], user_of(request), answers["ranked"] == "yes", answers["reason"]
        ),
        heading=f"A {noun} that is not ranked",
        about=f"For a stand-by {noun}, a playing director or a disqualified {noun}.",
    )
