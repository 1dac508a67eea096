"""`POST /t/<code>/results/`. Other people's programs rely on every status and key here."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse

from scoring.actions.live.results import Outcome, TooManyEntries, Verdict, receive
from scoring.bridge.refusal import Refusal
from scoring.forms.live.sent_result import sent_result, session_named
from scoring.models import Source
from scoring.models.locks import in_turn
from scoring.queries.live.codes import TableCode
from scoring.queries.live.sender import sender_of
from scoring.views.live.table_access import REPLACED, json_sent, table_page, turn_away

RETRY_SECONDS = 60


@table_page(takes_replaced=True)
def results(request: HttpRequest, code: TableCode) -> HttpResponse:
    if request.method != "POST":
        error = {"error": "Send a result with POST."}
        return JsonResponse(error, status=HTTPStatus.METHOD_NOT_ALLOWED, headers={"Allow": "POST"})
    try:
        body = json_sent(request)
        (slug, session_id), sent = session_named(body), sent_result(body)
        sender = sender_of(code, session_id, sent.key, sent.round, sent.board)
        if sender is None or slug != code.club.slug:
            raise Refusal("This table has not played in that session.")
    except Refusal:
        if code.is_replaced:  # it is still good for one thing only
            return turn_away(request, REPLACED)
        raise
    try:
        with in_turn():
            return _answer(receive(sender.table, sent, Source.PHONE, sender.hold))
    except TooManyEntries as refusal:
        return JsonResponse(
            {"error": str(refusal), "why": "limit"},
            status=HTTPStatus.TOO_MANY_REQUESTS,
            headers={"Retry-After": RETRY_SECONDS},
        )


def _answer(outcome: Outcome) -> HttpResponse:
    """A code is all that the sender has shown, so no answer says what a line holds."""
    if outcome.reason is None:
        return JsonResponse({"score": outcome.score})
    why, words = outcome.reason.value.replace("_", "-"), outcome.reason.label
    if outcome.verdict is Verdict.HELD:
        return JsonResponse({"why": why, "message": words}, status=HTTPStatus.ACCEPTED)
    clash = {"current": outcome.current, "can_correct": outcome.may_correct}
    return JsonResponse({"error": words, "why": why, **clash}, status=HTTPStatus.CONFLICT)
