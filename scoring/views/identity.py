"""A club's badge and colour: setting them, and serving them."""

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.templatetags.static import static

from scoring.actions.identity import set_badge, set_colour
from scoring.bridge.refusal import Refusal
from scoring.formats.colours import read_colour, stylesheet
from scoring.forms.base import posted
from scoring.forms.identity import SUGGESTED, IdentityForm
from scoring.models import Club, Role
from scoring.queries.identity import badge_address, badge_picture, colours_version
from scoring.views.access import club_page
from scoring.views.form_guard import works_in_steps

FOR_GOOD = {"Cache-Control": f"public, max-age={settings.WHITENOISE_MAX_AGE}, immutable"}


@works_in_steps  # the picture is drawn before the lock is taken
@club_page(Role.DIRECTOR)
def identity(request: HttpRequest, club: Club) -> HttpResponse:
    form = IdentityForm(posted(request), request.FILES or None, club)
    if form.is_valid():
        with transaction.atomic():
            set_colour(club, form.cleaned_data["colour"])
            if (pictures := form.cleaned_data["picture"]) or form.cleaned_data["remove"]:
                set_badge(club, pictures)
        messages.success(request, "Saved. Every page and sheet now has this look.")
        return redirect("club-identity", club.slug)
    return render(request, "club/identity.html", {"form": form, "suggested": SUGGESTED})


def badge(request: HttpRequest, slug: str, digest: str, ending: str) -> HttpResponse:
    """An old address, which a chat may hold, leads to whatever stands in its place."""
    club = get_object_or_404(Club, slug=slug)
    if ending not in ("webp", "png"):
        raise Http404
    if digest == club.badge_digest and (picture := badge_picture(club, ending)):
        return HttpResponse(picture, content_type=f"image/{ending}", headers=FOR_GOOD)
    return redirect(badge_address(club, ending) if club.badge_digest else static("icon.svg"))


def colours(request: HttpRequest, digits: str) -> HttpResponse:
    """For any colour, so that the settings can show one before it is saved."""
    try:
        colour = read_colour(digits)
    except Refusal:
        raise Http404 from None
    if "preview" in request.GET:
        return HttpResponse(stylesheet(colour, ".preview"), content_type="text/css")
    headers = FOR_GOOD if request.GET.get("v") == colours_version(colour) else {}
    return HttpResponse(stylesheet(colour), content_type="text/css", headers=headers)
