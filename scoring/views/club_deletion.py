from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from clubscore.backups.folder import back_up_before_deleting
from scoring.actions.club_deletion import delete_club
from scoring.forms.base import posted
from scoring.forms.club import DeleteClubForm
from scoring.models import Club, Membership, Role
from scoring.queries.club_state import holdings_of
from scoring.views.access import club_page
from scoring.views.form_guard import works_in_steps


@works_in_steps
@club_page(Role.DIRECTOR)
def delete(request: HttpRequest, club: Club) -> HttpResponse:
    form, holdings = DeleteClubForm(posted(request)), holdings_of(club)
    form.around = (holdings,)
    form.fields["slug"].label = f"To go on, type {club.slug}"
    if form.is_valid():
        with form.showing_refusals("slug"):
            typed = form.cleaned_data["slug"]
            backup = delete_club(club, typed, lambda: back_up_before_deleting(club.slug))
            if not Membership.objects.filter(user=request.user.pk).exists():
                logout(request)
            messages.success(
                request,
                f"{club} is deleted. Whoever runs the server can recover it from {backup.name}, "
                "in the backups folder.",
            )
            return redirect("home")
    return render(request, "club/delete.html", {"form": form, "holdings": holdings})
