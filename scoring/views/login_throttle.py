"""What the settings hand to django-axes."""

from ipaddress import ip_address
from typing import Any

from axes.backends import AxesStandaloneBackend
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scoring.actions.logins import counted_name
from scoring.views.client_address import client_address


class Throttle(AxesStandaloneBackend):
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> None:
        if request is not None:  # a script on the server has no address to count
            super().authenticate(request, **credentials)


def name_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return counted_name((credentials or request.POST).get("username") or "")


def address_tried_from(request: HttpRequest) -> str:
    """A proxy may say “unknown”, which PostgreSQL would not store as an address."""
    try:
        return str(ip_address(client_address(request).partition("%")[0]))
    except ValueError:
        return "0.0.0.0"


def locked_out(request: HttpRequest, *_: Any) -> HttpResponse:
    return render(request, "account/locked_out.html", status=429)
