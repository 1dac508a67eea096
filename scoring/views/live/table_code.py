from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from scoring.queries.live.codes import find_code
from scoring.views.live.table_access import REPLACED, UNKNOWN, by_code_alone, turn_away

_LONGEST_TYPED = 40


@by_code_alone
@require_safe
def type_code(request: HttpRequest) -> HttpResponse:
    """For a phone that cannot scan the card."""
    typed = request.GET.get("code", "").strip()[:_LONGEST_TYPED]

    def page(request: HttpRequest, why: str = "", words: str = "") -> HttpResponse:
        context = {"typed": typed, "error": words, "longest": _LONGEST_TYPED}
        response = render(request, "live/code.html", context)
        # With none, a browser gives the footer's Log out a null origin, which is refused.
        response["Referrer-Policy"] = "same-origin"
        return response

    if not typed:
        return page(request)
    found = find_code(typed)
    if found is None or found.is_replaced:
        return turn_away(request, REPLACED if found else UNKNOWN, page)
    return redirect(found.card)
