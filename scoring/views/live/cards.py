"""The club's QR table cards, and the tables that they stand for in a session."""

from collections import defaultdict

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from scoring.actions.live import cards as actions
from scoring.bridge.figures import counted
from scoring.forms.base import posted
from scoring.forms.live.cards import ChooseCardsForm, NewCardsForm, PrintForm, ReprintedForm
from scoring.models import Club, ClubSession, Role
from scoring.models.live.stored_tables import tables_in_play
from scoring.printing.live.cards import card_face, cards_html
from scoring.queries.live.cards import (
    card_warnings,
    card_words,
    cards_with_tables,
    site_to_print,
    tables_to_name,
    tables_with_cards,
)
from scoring.queries.live.network import Network, is_this_computer_only
from scoring.views.access import club_page, session_page
from scoring.views.confirm import confirm
from scoring.views.pdf_response import pdf_response
from scoring.views.site_address import site_address


@club_page(Role.SCORER)
def table_cards(request: HttpRequest, club: Club) -> HttpResponse:
    form = NewCardsForm(posted(request))
    if form.is_valid():
        letter, tables = form.cleaned_data["letter"], form.cleaned_data["tables"]
        if added := actions.add_cards(club, letter, tables):
            messages.success(request, f"Made {counted(added, 'new card')}, ready to print.")
        else:
            messages.info(request, "The club has those cards already.")
        return redirect("table-cards", club.slug)
    return _cards_page(request, club, form)


def _cards_page(
    request: HttpRequest, club: Club, form: NewCardsForm, printing: PrintForm | None = None
) -> HttpResponse:
    rows, reach = cards_with_tables(club), Network(site_address(request))
    cards = [card for card, _ in rows]
    initial = {"address": site_to_print(cards, reach), "which": request.GET.get("which")}
    context = {
        "rows": rows,
        "form": form,
        "printing": printing or PrintForm(cards=cards, initial=initial),
        "network": reach,
        "public_url": settings.PUBLIC_URL,
        "warnings": card_warnings(club, reach, None),
    }
    return render(request, "live/cards.html", context)


@club_page(Role.SCORER)
def cards_sheet(request: HttpRequest, club: Club) -> HttpResponse:
    cards = list(club.table_cards.all())
    if not (printing := PrintForm(request.GET, cards=cards)).is_valid():
        return _cards_page(request, club, NewCardsForm(), printing)
    chosen = printing.cleaned_data["which"]
    site = settings.PUBLIC_URL or printing.cleaned_data["address"]
    site = site or site_to_print(cards, Network(site_address(request)))
    response = pdf_response(
        request,
        f"{club.name} QR table cards",
        lambda notice: cards_html(club, chosen, site, notice),
    )
    # Cards that lead only to this computer are a trial, and will lie on no table.
    if "Retry-After" not in response and not is_this_computer_only(site):
        actions.note_printed(club, chosen, site)
    return response


@club_page(Role.SCORER)
def reprinted(request: HttpRequest, club: Club) -> HttpResponse:
    reach = Network(site_address(request))
    form = ReprintedForm(posted(request), initial={"address": reach.best})
    if form.is_valid():
        with form.showing_refusals():
            actions.note_reprinted(club, site := form.cleaned_data["address"])
            messages.success(request, f"Noted: the cards on the tables say {site}.")
            return redirect("table-cards", club.slug)
    return render(request, "live/cards_reprinted.html", {"form": form, "network": reach})


@club_page(Role.SCORER)
def table_card(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    """To scan from the screen, so it has today's address, whatever was printed."""
    card, reach = get_object_or_404(club.table_cards, pk=pk), Network(site_address(request))
    context = {
        **card_face(card, site_to_print([card], reach)),
        "table": tables_to_name(club).filter(card=card).first(),
        "network": reach,
    }
    return render(request, "live/card.html", context)


@club_page(Role.DIRECTOR)
def replace_codes(request: HttpRequest, club: Club, pk: int | None = None) -> HttpResponse:
    cards = club.table_cards.all()
    if pk is not None:
        cards = cards.filter(pk=get_object_or_404(cards, pk=pk).pk)
    page = reverse("table-cards", args=[club.slug])
    if not cards:
        messages.info(request, "The club has no QR table cards yet.")
        return redirect(page)
    is_one, which = len(cards) == 1, card_words(cards)
    effect = (
        f"The printed card {which} will stop working at once, and you must print it again."
        if is_one
        else f"The printed cards {which} will stop working at once, and you must print them again."
    )
    if tables_in_play(club.pk).filter(card__in=cards).exists():
        effect += (
            " Play is going on: phones must scan the new code, and results that they have not yet"
            " sent will wait for you on the director’s board."
        )
    return confirm(
        request,
        lambda: actions.replace_codes(club, cards),
        verb=f"Replace the code of card {which}" if is_one else "Replace every code",
        effect=effect,
        done=f"Card {which} has a new code. Print it."
        if is_one
        else "Every card has a new code. Print them.",
        then=f"{page}?which=new",
        back=page,
        about=[card.code for card in cards],
    )


@session_page(Role.SCORER)
def session_cards(request: HttpRequest, session: ClubSession) -> HttpResponse:
    tables = tables_with_cards(session) if session.is_live else []
    form = ChooseCardsForm(posted(request), tables=tables)
    if form.is_valid():
        with form.showing_refusals():
            if actions.choose_cards(session, form.first_cards()):
                messages.success(request, "The tables have other cards. Put them out as listed.")
            else:
                messages.info(request, "The tables have those cards already.")
            return redirect(session.url("session-cards"))
    others = tables_in_play(session.club_id).exclude(session=session).exclude(card=None)
    cards_of = defaultdict(list)
    for table in others.select_related("session__club", "card"):
        cards_of[table.session].append(table.card)
    context = {
        "form": form,
        "tables": tables,
        "has_sections": len(form.fields) > 1,
        "others": [(other, card_words(filter(None, each))) for other, each in cards_of.items()],
    }
    return render(request, "live/session_cards.html", context)
