"""Every address under /t/<code>/ is wrapped in one of these. The code is the only credential."""

import json
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, JsonResponse, RawPostDataException
from django.views.decorators.csrf import csrf_exempt

from scoring.bridge.refusal import Refusal
from scoring.queries.live.clock import TIME_HEADER, server_time
from scoring.queries.live.codes import find_code
from scoring.queries.live.table_refusal import LIMIT, NOT_JOINED, TableRefusal
from scoring.views.access import View
from scoring.views.client_address import client_address
from scoring.views.form_guard import repeatable

MOST_WRONG_CODES = 20
THROTTLE_SECONDS = 600
LONGEST_BODY = 4_000  # bytes

UNKNOWN, REPLACED, THROTTLED = "unknown", "replaced", "throttled"
_WORDS = {
    UNKNOWN: "No table has that code. Check it against the card.",
    REPLACED: "That code has been replaced. Ask the director for the table’s new card.",
    THROTTLED: "No table has that code, and too many wrong ones have been tried. "
    "The right one still works.",
}
_STATUS = {NOT_JOINED: HTTPStatus.FORBIDDEN, LIMIT: HTTPStatus.TOO_MANY_REQUESTS}

# Draws the answer to a code that opens nothing, from why that is and the words for it.
Refuse = Callable[[HttpRequest, str, str], HttpResponse]


def refused_in_json(request: HttpRequest, why: str, words: str) -> HttpResponse:
    return JsonResponse({"error": words, "why": why})


def table_page(
    *, takes_replaced: bool = False, refuse: Refuse = refused_in_json
) -> Callable[[View], View]:
    """For `view(request, code: TableCode, ...)`. A `Refusal` becomes a 400 with its `error`."""

    def decorate(view: View) -> View:
        @by_code_alone
        @wraps(view)
        def checked(request: HttpRequest, code: str, **kwargs: Any) -> HttpResponse:
            found = find_code(code)
            if found is None or (found.is_replaced and not takes_replaced):
                return turn_away(request, REPLACED if found else UNKNOWN, refuse)
            try:
                return view(request, found, **kwargs)
            except TableRefusal as refusal:
                response = refused_in_json(request, refusal.why, str(refusal))
                response.status_code = _STATUS.get(refusal.why, HTTPStatus.CONFLICT)
                return response
            except Refusal as refusal:
                return JsonResponse({"error": str(refusal)}, status=HTTPStatus.BAD_REQUEST)

        return checked

    return decorate


def by_code_alone(view: View) -> View:
    """No cookie gives these views any power, so there is no request to forge, and each makes a
    retry harmless for itself. The address is a secret, to be kept from other sites and caches."""

    @wraps(view)
    def private(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = view(request, **kwargs)
        response.setdefault("Referrer-Policy", "no-referrer")
        response["X-Robots-Tag"] = "noindex"
        response[TIME_HEADER] = server_time()
        response["Cache-Control"] = "no-cache, no-store"
        return response

    return repeatable(csrf_exempt(private))


def turn_away(request: HttpRequest, why: str, refuse: Refuse = refused_in_json) -> HttpResponse:
    """Only a guess is counted: a phone that still polls a replaced code is not guessing."""
    if why == UNKNOWN and _count_wrong_code(request) > MOST_WRONG_CODES:
        why = THROTTLED
    response = refuse(request, why, _WORDS[why])
    response.status_code = 429 if why == THROTTLED else 404
    if why == THROTTLED:
        response["Retry-After"] = THROTTLE_SECONDS
    return response


def _count_wrong_code(request: HttpRequest) -> int:
    """In memory, so that guessing cannot hold up a save."""
    key = f"wrong-codes:{client_address(request).encode().hex()[:100]}"
    try:
        return int(cache.incr(key))
    except ValueError:
        cache.set(key, 1, THROTTLE_SECONDS)
        return 1


def json_sent(request: HttpRequest) -> dict[str, Any]:
    """The request's body, which must be one small JSON object."""
    length = request.META.get("CONTENT_LENGTH") or "0"
    if not str(length).isdecimal() or int(length) > LONGEST_BODY:
        raise Refusal(f"A request can be {LONGEST_BODY:,} bytes at most.")
    try:
        sent = json.loads(request.body)
    except (ValueError, RecursionError, RawPostDataException):
        sent = None
    if not isinstance(sent, dict):
        raise Refusal("The request’s body must be a JSON object.")
    return sent
