"""The member's request, the staff's list of them, and the link that confirms."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from scoring.actions.addresses import asking
from scoring.bridge.refusal import Refusal
from scoring.forms.addresses import AskForm, DecisionForm
from scoring.forms.base import Form, posted
from scoring.models import Club, Role
from scoring.queries.addresses.requests import LINK_LASTS, request_with, waiting_requests
from scoring.queries.my_result import public_players
from scoring.views.access import club_page
from scoring.views.client_address import client_address


@never_cache
@club_page()
def ask(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    player = get_object_or_404(public_players(club), pk=club.current_player_id(pk))
    form = AskForm(posted(request))
    if asking.can_send_links() and form.is_valid():
        with form.showing_refusals():
            asking.ask(player, form.cleaned_data["email"], client_address(request))
            messages.success(
                request,
                "Thank you. Once the club knows that address to be yours, it will send you a "
                f"link. Open it within {LINK_LASTS.days} days, and your results will start.",
            )
            return redirect("player", club.slug, player.pk)
    return render(request, "addresses/ask.html", {"player": player, "form": form})


@club_page(Role.SCORER)
def requests(request: HttpRequest, club: Club) -> HttpResponse:
    form = DecisionForm(posted(request))
    if asking.can_send_links() and form.is_valid():
        is_theirs = form.cleaned_data["decision"] == "agree"
        try:
            asked = asking.decide(club, form.cleaned_data["request"], is_theirs=is_theirs)
            agreed = f"A link is in the outbox, for {asked.player} to confirm."
            messages.success(request, agreed if is_theirs else "The request is declined.")
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect("address-requests", club.slug)
    waiting = waiting_requests(club).select_related("player__address")
    return render(request, "addresses/requests.html", {"waiting": waiting})


@never_cache
@club_page()
def confirm(request: HttpRequest, club: Club, key: str) -> HttpResponse:
    asked, form = request_with(club, key), Form(posted(request))
    if asked and form.is_valid():
        with form.showing_refusals():
            asking.confirm(club, key)
            messages.success(request, "Your address is confirmed, for your results by e-mail.")
            return redirect(club)
    context = {"name": asked and asked.player.public_name, "form": form, "days": LINK_LASTS.days}
    status = HTTPStatus.OK if asked else HTTPStatus.GONE
    return render(request, "addresses/confirm.html", context, status=status)
