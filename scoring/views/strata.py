from collections import Counter

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.actions.strata import save_club_strata, set_strata
from scoring.bridge.strata import stratum_of_grade
from scoring.forms.base import posted
from scoring.forms.strata import ClubStrataForm, SessionStrataForm
from scoring.models import Club, ClubSession, Role
from scoring.queries.roster import listed_players
from scoring.views.access import club_page, session_page, user_of
from scoring.views.outcome import saying


@club_page(Role.DIRECTOR)
def club_strata(request: HttpRequest, club: Club) -> HttpResponse:
    form = ClubStrataForm(posted(request), club)
    if form.is_valid():
        with form.showing_refusals():
            save_club_strata(club, form.grades())
            messages.success(request, "The strata are saved. Those already named keep theirs.")
            return redirect("club-strata", club.slug)
    grades = Counter(listed_players(club).values_list("grade", flat=True))
    held = sorted((stratum_of_grade(each, club.strata), each, grades[each]) for each in grades)
    return render(request, "strata/club.html", {"form": form, "held": held})


@session_page(Role.SCORER)
def session_strata(request: HttpRequest, session: ClubSession) -> HttpResponse:
    form = SessionStrataForm(posted(request), session)
    if form.is_valid():
        stratified, regrade = (
            form.cleaned_data["stratified"],
            form.cleaned_data.get("regrade", False),
        )
        done = "The strata are saved." if stratified else "The session is no longer stratified."
        if form.has_changed() and not (stratified or session.stratified):
            form.add_error("stratified", "Tick this for the strata to count.")
        else:
            with saying(request, session, done):
                set_strata(
                    session, user_of(request), form.chosen(), stratified=stratified, regrade=regrade
                )
            return redirect(session.url("session-strata"))
    return render(request, "strata/session.html", {"form": form})
