from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from scoring.actions.addresses import keeping
from scoring.models import Address, Club
from scoring.queries.addresses.subscribers import address_with
from scoring.views.access import club_page


@csrf_exempt
@never_cache
@club_page()
def unsubscribe(request: HttpRequest, club: Club, key: str) -> HttpResponse:
    """RFC 8058: a mail program posts here with no cookie, and must not be redirected.

    A GET changes nothing, because scanners follow every link in a message.
    """
    address = address_with(club, key)
    if address and request.method == "POST":
        keeping.unsubscribe(address)
        address = address_with(club, key)
    context = {"is_known": bool(address)}
    context["is_stopped"] = bool(address and address.consent == Address.Consent.STOPPED)
    status = HTTPStatus.OK if address else HTTPStatus.GONE
    return render(request, "addresses/unsubscribe.html", context, status=status)
