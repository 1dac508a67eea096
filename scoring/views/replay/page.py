"""Play it again: the page, and the figures that it asks for after each card."""

import zlib
from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render

from scoring.actions.replay.card_solver import NoFigures, card_solver
from scoring.bridge.contracts import Contract, Strain
from scoring.bridge.deal import Deal
from scoring.bridge.points import ns_score
from scoring.bridge.refusal import Refusal
from scoring.bridge.replay.position import Position
from scoring.bridge.replay.start import Start, start_of
from scoring.bridge.seats import SEATS, Seat
from scoring.bridge.table_result import score_words
from scoring.models import ClubSession
from scoring.queries.diagrams import Diagram, public_deal, public_diagram
from scoring.queries.sheets import Sheets, TravellerLine
from scoring.views.access import session_page

_CHOICES = {
    "strains": [(each.value, each.name.lower().replace("notrump", "no trumps")) for each in Strain],
    "doublings": [("", "Undoubled", "Undoubled"), ("x", "X", "Doubled"), ("xx", "XX", "Redoubled")],
}


@session_page()
def replay(request: HttpRequest, session: ClubSession, number: int) -> HttpResponse:
    sheets = Sheets(session)
    if (board := sheets.results.facts.board_by_number.get(number)) is None:
        raise Http404
    if (diagram := public_diagram(session, board)) is None:
        return render(request, "replay/page.html", {"board": board})
    lines = {str(shown.line.id): shown for shown in sheets.traveller(number).lines}
    shown = lines.get(request.GET.get("line", ""))
    start, notes = _start(request.GET, diagram, shown)
    contract, declarer = start.contract, start.declarer
    scores = (ns_score(contract, declarer, tricks, board.vulnerability) for tricks in range(14))
    setup = {
        "hands": [diagram.deal.cards(seat) for seat in SEATS],
        "strain": contract.strain,
        "declarer": SEATS.index(declarer),
        "target": contract.target,
        "lead": start.lead,
        "scores": list(map(score_words, scores)),
        "address": f"{session.url('replay-tricks', number)}?deal={_mark(diagram.deal)}"
        f"&strain={contract.strain}&by={declarer}",
    }
    context = {"board": board, "diagram": diagram, "shown": shown, "start": start, "notes": notes}
    return render(request, "replay/page.html", context | _CHOICES | {"setup": setup})


def _start(
    asked: QueryDict, diagram: Diagram, shown: TravellerLine | None
) -> tuple[Start, list[str]]:
    start = start_of(
        diagram.deal, shown.line.result if shown else None, diagram.board.vulnerability
    )
    notes = []
    if "line" in asked and not shown:
        notes.append("That line is no longer on the traveller.")
    if shown and shown.line.foul_group:
        notes.append("This board was fouled, so that table may have held other cards.")
    if "level" in asked:
        bid = "".join(asked.get(name, "")[:3] for name in ("level", "strain", "doubles"))
        try:
            contract, declarer = Contract.parse(bid), Seat.parse(asked.get("by", "")[:5])
        except Refusal as refusal:
            notes.append(str(refusal))
        else:
            return Start(contract, declarer, start.lead * (declarer is start.declarer)), notes
    return start, [*notes, *start.notes]


@session_page()
def tricks(request: HttpRequest, session: ClubSession, number: int) -> HttpResponse:
    """Declarer's tricks after each legal card. The hands are never taken from the request."""
    deal, asked = public_deal(session, number), request.GET
    if deal is None or asked.get("deal") != _mark(deal):
        return JsonResponse({"state": "changed"})
    try:
        if asked.get("strain") not in list(Strain):
            raise Refusal("The strain must be C, D, H, S or NT.")
        declarer = Seat.parse(asked.get("by", "")[:5])
        position = Position.of(
            deal, Strain(asked.get("strain", "")), declarer, asked.get("cards", "")
        )
    except Refusal as refusal:
        refused = {"state": "refused", "error": str(refusal)}
        return JsonResponse(refused, status=HTTPStatus.BAD_REQUEST)
    figures = card_solver.figures(position.ending)
    if isinstance(figures, NoFigures):
        return JsonResponse({"state": figures})
    totals = {card: position.declarers_total(count) for card, count in figures.items()}
    return JsonResponse({"state": "solved", "tricks": totals})


def _mark(deal: Deal) -> str:
    """So that a page left open never shows the figures of a deal that replaced its own."""
    return f"{zlib.crc32(str(deal).encode()):x}"
