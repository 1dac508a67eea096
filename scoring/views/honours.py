from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from scoring.actions.honours import delete_winners, save_winners
from scoring.forms.base import posted
from scoring.forms.honours import WinnersForm
from scoring.models import Club, PastWinners, Role
from scoring.queries.honours import honours_board
from scoring.views.access import club_page
from scoring.views.confirm import confirm


@club_page()
def board(request: HttpRequest, club: Club) -> HttpResponse:
    return render(request, "honours/board.html", {"competitions": honours_board(club)})


@club_page(Role.DIRECTOR)
def edit(request: HttpRequest, club: Club, pk: int | None = None) -> HttpResponse:
    if pk is None:
        typed = PastWinners(club=club, honours_name=request.GET.get("name", ""))
    else:
        typed = get_object_or_404(club.past_winners, pk=pk)
    initial = {"honours_name": typed.honours_name, "lines": typed.lines}
    form = WinnersForm(posted(request), initial=initial)
    if form.is_valid():
        with form.showing_refusals("honours_name"):
            save_winners(typed, form.cleaned_data["honours_name"], form.cleaned_data["lines"])
            messages.success(request, "The winners are saved.")
            return redirect("honours", club.slug)
    return render(request, "honours/form.html", {"form": form, "typed": typed})


@club_page(Role.DIRECTOR)
def delete(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    doomed = get_object_or_404(club.past_winners, pk=pk)
    return confirm(
        request,
        partial(delete_winners, doomed),
        verb="Delete these winners",
        effect=f"The typed winners of “{doomed}” go for good. Those that were scored here stay.",
        done=f"The typed winners of “{doomed}” are deleted.",
        then=reverse("honours", args=[club.slug]),
        about=doomed.lines,
    )
