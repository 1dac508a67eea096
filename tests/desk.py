"""Using the director's two-step forms, and reading what came of them."""

from scoring.bridge.table_result import TableResult
from scoring.models import editing
from scoring.queries.results import results_of


def decide(client, address, **answers):
    """Asks for the effect, then saves. Returns the page that showed the effect."""
    shown = client.post(address, answers)
    assert "seen" in shown.context, shown.context["form"].errors
    assert client.post(address, answers | {"save": shown.context["seen"]}).status_code == 302
    return shown


def type_scores(session, board, scores):
    """Down the traveller, in North-South order. None leaves a line empty."""
    with editing(session):
        rows = session.rows.filter(board__number=board).order_by("ns__number")
        for row, score in zip(rows, scores, strict=False):
            if score is not None:
                row.result = TableResult.of_score(score)
                row.save()


def traveller(session, board):
    """Each line as (NS, EW, table score)."""
    facts = results_of(session).facts
    lines = sorted((line for line in facts.lines if line.board == board), key=lambda x: x.ns.order)
    return [(facts.label(line.ns), facts.label(line.ew), line.result.score) for line in lines]


def points(session, board=1):
    """Each pair's points on a board, to four places."""
    results = results_of(session)
    return {
        results.facts.label(key): round(float(card[board][0].points(card[board][1])), 4)
        for key, card in results.by_pair.items()
        if board in card
    }


def standing(session, label):
    results = results_of(session)
    return next(s for s in results.standings if results.facts.label(s.pair) == label)
