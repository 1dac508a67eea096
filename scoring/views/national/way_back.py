from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from scoring.models import Club


def back_to_sending(request: HttpRequest, club: Club) -> HttpResponse | None:
    """For a form that the sending page linked to."""
    return redirect("sending", club.slug) if request.GET.get("back") == "sending" else None
