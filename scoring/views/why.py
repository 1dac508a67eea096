"""“Why this score?”, for one board and for the whole session."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode

from scoring.bridge.explanation import board_working, explain_total
from scoring.bridge.facts import BoardFacts
from scoring.bridge.match_explanation import explain_match_total
from scoring.bridge.table_result import PENDING, TableResult
from scoring.forms.calculator import question_about
from scoring.models import ClubSession
from scoring.queries.compared import compared_with
from scoring.queries.sheets import Sheets, ShownPair
from scoring.views.page_cache import published_page


def _pair(sheets: Sheets, pair_id: str) -> ShownPair:
    pair = sheets.find_pair(pair_id)
    if pair is None or not pair.has_result:
        raise Http404
    return pair


@published_page
def why_total(request: HttpRequest, session: ClubSession, pair_id: str) -> HttpResponse:
    sheets = Sheets(session)
    pair = _pair(sheets, pair_id)
    explain = explain_match_total if sheets.kind.has_matches else explain_total
    sentences = explain(sheets.results, pair.facts.key)
    context = {"sheets": sheets, "card": sheets.scorecard(pair), "sentences": sentences}
    return render(request, "session/why_total.html", context)


@published_page
def why_board(
    request: HttpRequest, session: ClubSession, pair_id: str, number: int
) -> HttpResponse:
    sheets = Sheets(session)
    pair = _pair(sheets, pair_id)
    mine = next((row for row in sheets.scorecard(pair).lines if row.line.board == number), None)
    if mine is None:
        raise Http404
    traveller = sheets.traveller(number)
    if why := next(shown.why for shown in traveller.lines if shown.line == mine.line):
        return redirect(why)
    working = board_working(sheets.results, pair.facts.key, number)
    same_way = compared_with(sheets, mine)
    seated = sheets.pairs[mine.line.pair(mine.side)]
    outcomes = next(row.outcomes for row in same_way if row.pair is seated)
    counted = outcomes[0].result if len(outcomes) == 1 else PENDING
    context = {
        "sheets": sheets,
        "pair": pair,
        "seated": seated,
        "mine": mine,
        "traveller": traveller,
        "sentences": working.sentences,
        "about_the_top": working.about_the_top,
        "same_way": same_way,
        "result": counted,
        "calculator_query": _calculator_query(counted, traveller.board),
    }
    return render(request, "session/why_board.html", context)


def _calculator_query(result: TableResult, board: BoardFacts) -> str:
    if result.contract is None or result.declarer is None or result.tricks is None:
        return ""
    vulnerable = board.vulnerability.covers(result.declarer.side)
    return urlencode(question_about(result.contract, result.tricks, vulnerable))
