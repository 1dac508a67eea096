from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone

from scoring.actions.ladders import delete_ladder, save_ladder
from scoring.forms.base import posted
from scoring.forms.ladders import LadderForm
from scoring.models import Club, Ladder, Role
from scoring.printing.ladder import ladder_html
from scoring.queries.honours import has_honours
from scoring.queries.ladder_leaders import running_leaders
from scoring.queries.ladder_years import lacks_next_year, next_years, recipe_of
from scoring.queries.ladders import ladder_summary, method_words, scores_of
from scoring.tables.ladders import ROWS_A_PAGE, LadderRows, Ladders, LadderScores
from scoring.views.access import club_page, role_of
from scoring.views.confirm import confirm
from scoring.views.page_cache import asks_only, ladder_page
from scoring.views.pdf_response import pdf_response

MOST_CARDS = 6
_SORTS = {f"sort={sign}{name}" for name in LadderRows.base_columns for sign in ("", "-")}
_USUAL = _SORTS | {f"page={number}" for number in range(1, 51)}


@club_page()
def ladders(request: HttpRequest, club: Club) -> HttpResponse:
    leaders = running_leaders(club, MOST_CARDS)
    others = club.ladders.exclude(pk__in=[each.ladder.pk for each in leaders])
    table = Ladders([(each, method_words(each)) for each in others], request.GET)
    context = {"leaders": leaders, "ladders": table, "has_honours": has_honours(club)}
    return render(request, "ladders/list.html", context)


@partial(ladder_page, parameters=_USUAL)
def ladder(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    shown = get_object_or_404(club.ladders, pk=pk)
    table, method = ladder_summary(shown)
    rows = LadderRows(shown, table, request.GET)
    context = {"ladder": shown, "table": table, "method": method, "rows": rows}
    # The rows are the same for everyone, so those who are logged in share them too.
    context["keeps_rows"] = asks_only(request, _USUAL)
    context["lacks_next_year"] = role_of(request) == Role.DIRECTOR and lacks_next_year(shown)
    return render(request, "ladders/ladder.html", context)


@club_page()
def ladder_scores(request: HttpRequest, club: Club, pk: int, token: str) -> HttpResponse:
    shown = get_object_or_404(club.ladders, pk=pk)
    table, method = ladder_summary(shown)
    if not (row := next((row for row in table.rows if row.token == token), None)):
        raise Http404
    scores = LadderScores(scores_of(row.rung.entrant, shown), request.GET, ROWS_A_PAGE)
    context = {"ladder": shown, "row": row, "method": method, "scores": scores}
    return render(request, "ladders/scores.html", context)


@ladder_page
def ladder_sheet(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    shown = get_object_or_404(club.ladders, pk=pk)
    return pdf_response(request, shown.name, partial(ladder_html, shown))


@club_page(Role.DIRECTOR)
def edit(request: HttpRequest, club: Club, pk: int | None = None) -> HttpResponse:
    if pk is None:
        year = timezone.localdate().year
        initial = {"first_date": f"{year}-01-01", "last_date": f"{year}-12-31"}
        return _form_page(request, Ladder(club=club), initial)
    edited = get_object_or_404(club.ladders, pk=pk)
    return _form_page(request, edited, recipe_of(edited))


@club_page(Role.DIRECTOR)
def start_next(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    follows = get_object_or_404(club.ladders, pk=pk)
    return _form_page(request, Ladder(club=club), next_years(follows), follows)


def _form_page(
    request: HttpRequest, edited: Ladder, initial: dict[str, Any], follows: Ladder | None = None
) -> HttpResponse:
    form = LadderForm(posted(request), initial=initial)
    form.offer_regulars(edited.club)
    if form.is_valid():
        with form.showing_refusals("honours_name"):
            save_ladder(edited, **form.cleaned_data)
            messages.success(request, "The ladder is saved.")
            return redirect(edited)
    context = {"form": form, "ladder": edited, "follows": follows}
    return render(request, "ladders/form.html", context)


@club_page(Role.DIRECTOR)
def delete(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    doomed = get_object_or_404(club.ladders, pk=pk)
    return confirm(
        request,
        partial(delete_ladder, doomed),
        verb="Delete this ladder",
        effect=f"“{doomed}” goes from the club’s pages. Its sessions and their scores stay."
        + " Its winner leaves the honours board." * bool(doomed.honours_name),
        done=f"“{doomed}” is deleted.",
        then=reverse("ladders", args=[club.slug]),
        back=doomed.get_absolute_url(),
    )
