"""“Why this score?”, for one board and for the whole session."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode

from scoring.bridge.explanation import explain_board, explain_total
from scoring.bridge.facts import BoardFacts
from scoring.bridge.table_result import TableResult
from scoring.forms.calculator import question_about
from scoring.models import ClubSession
from scoring.queries.sheets import Sheets, ShownPair
from scoring.views.page_cache import published_page


def _pair(sheets: Sheets, pair_id: str) -> ShownPair:
    pair = sheets.find_pair(pair_id)
    if pair is None or not pair.standing.boards:
        raise Http404
    return pair


@published_page
def why_total(request: HttpRequest, session: ClubSession, pair_id: str) -> HttpResponse:
    sheets = Sheets(session)
    pair = _pair(sheets, pair_id)
    sentences = explain_total(sheets.results, pair.facts.key)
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
    same_way = [
        (getattr(shown, mine.side.lower()), shown.line, shown.scored.points(mine.side))
        for shown in traveller.lines
        if shown.scored and shown.line.counts_for(mine.side)
    ]
    same_way.sort(key=lambda row: row[2], reverse=True)
    context = {
        "sheets": sheets,
        "pair": pair,
        "mine": mine,
        "traveller": traveller,
        "sentences": explain_board(sheets.results, pair.facts.key, number),
        "same_way": [
            (other, line, line.result.score and line.result.score * mine.side.sign, points)
            for other, line, points in same_way
        ],
        "calculator_query": _calculator_query(mine.line.result, traveller.board),
    }
    return render(request, "session/why_board.html", context)


def _calculator_query(result: TableResult, board: BoardFacts) -> str:
    if result.contract is None or result.declarer is None or result.tricks is None:
        return ""
    vulnerable = board.vulnerability.covers(result.declarer.side)
    return urlencode(question_about(result.contract, result.tricks, vulnerable))
