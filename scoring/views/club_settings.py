from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.forms.base import posted
from scoring.forms.club import SettingsForm
from scoring.forms.rules import RulesForm
from scoring.models import Club, Role
from scoring.views.access import club_page


@club_page(Role.DIRECTOR)
def club_settings(request: HttpRequest, club: Club) -> HttpResponse:
    form = SettingsForm(posted(request), club)
    rules_form = RulesForm(posted(request), club.rules)
    if form.is_valid() and rules_form.is_valid():
        for name, value in form.cleaned_data.items():
            setattr(club, name, value)
        club.stored_rules = rules_form.rules().as_dict()
        club.save()
        messages.success(request, "Settings saved. Sessions already started keep their own rules.")
        return redirect(club)
    return render(request, "club/settings.html", {"form": form, "rules_form": rules_form})
