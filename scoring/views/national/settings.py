from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.forms.base import posted
from scoring.forms.national.settings import NationalForm
from scoring.models import Club, Role
from scoring.views.access import club_page


@club_page(Role.DIRECTOR)
def national_body(request: HttpRequest, club: Club) -> HttpResponse:
    form = NationalForm(posted(request), club)
    if form.is_valid():
        form.fill(club)
        club.save()
        messages.success(request, "Saved. Sessions already started keep their own charge codes.")
        return redirect("sending" if club.national_body else "national-body", club.slug)
    return render(request, "national/settings.html", {"form": form})
