"""Masterpoints for a period. Only staff get the file, which has membership numbers."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from scoring.formats.spreadsheet import Cell, csv_bytes
from scoring.forms.period import PeriodForm
from scoring.models import Club, Role
from scoring.queries.masterpoint_totals import latest_award_date, masterpoint_totals
from scoring.tables.players import MasterpointTotals
from scoring.views.access import club_page
from scoring.views.attachment import CSV, attachment

HEADINGS = ["name", "membership number", "scale", "awards", "masterpoints"]


def _period(request: HttpRequest, club: Club) -> PeriodForm:
    """Until one is chosen, the calendar year of the latest award."""
    if PeriodForm.base_fields.keys() & request.GET.keys():
        return PeriodForm(request.GET)
    year = (latest_award_date(club) or timezone.localdate()).year
    return PeriodForm({"first_day": f"{year:04}-01-01", "last_day": f"{year:04}-12-31"})


@club_page()
def masterpoints(request: HttpRequest, club: Club) -> HttpResponse:
    form = _period(request, club)
    totals = masterpoint_totals(club, **form.cleaned_data) if form.is_valid() else {}
    tables = [(scheme, MasterpointTotals(rows, request.GET)) for scheme, rows in totals.items()]
    return render(request, "club/masterpoints.html", {"form": form, "totals": tables})


@club_page(Role.SCORER)
def masterpoints_file(request: HttpRequest, club: Club) -> HttpResponse:
    form = _period(request, club)
    if not form.is_valid():
        return render(request, "club/masterpoints.html", {"form": form}, status=400)
    rows: list[list[Cell]] = [
        [row.player.name, row.player.national_number, scheme.words, row.awards, row.total]
        for scheme, totals in masterpoint_totals(club, **form.cleaned_data).items()
        for row in totals
    ]
    first, last = form.cleaned_data["first_day"], form.cleaned_data["last_day"]
    name = f"masterpoints{f'-from-{first}' if first else ''}{f'-to-{last}' if last else ''}.csv"
    return attachment(name, csv_bytes(HEADINGS, rows), CSV)
