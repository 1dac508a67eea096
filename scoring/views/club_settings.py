from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from scoring.bridge.rules import Scheme
from scoring.forms.base import posted
from scoring.forms.club import SettingsForm
from scoring.forms.rules import RulesForm
from scoring.models import Club, Role
from scoring.queries.past_sessions import Lack, sessions_lacking
from scoring.views.access import club_page


@club_page(Role.DIRECTOR)
def club_settings(request: HttpRequest, club: Club) -> HttpResponse:
    form = SettingsForm(posted(request), club)
    rules_form = RulesForm(posted(request), club.rules)
    if form.is_valid() and rules_form.is_valid():
        had = _awards_in_use(club)
        for name, value in form.cleaned_data.items():
            setattr(club, name, value)
        club.stored_rules = rules_form.rules().as_dict()
        club.save()
        messages.success(request, "Settings saved. Sessions already started keep their own rules.")
        turned_on = _awards_in_use(club) - had
        if turned_on and (offered := turned_on & sessions_lacking(club).keys()):
            return redirect(
                reverse("past-sessions", args=[club.slug], query={"apply": sorted(offered)})
            )
        return redirect(club)
    return render(request, "club/settings.html", {"form": form, "rules_form": rules_form})


def _awards_in_use(club: Club) -> set[Lack]:
    in_use = {
        Lack.MASTERPOINTS: club.rules.masterpoints is not Scheme.NONE,
        Lack.HANDICAPS: club.uses_handicaps,
    }
    return {award for award, is_used in in_use.items() if is_used}
