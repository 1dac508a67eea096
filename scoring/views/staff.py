from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from scoring.actions import setup
from scoring.forms.base import posted
from scoring.forms.club import NewStaffForm, StaffForm
from scoring.models import Club, Role
from scoring.tables.staff import Logins
from scoring.views.access import club_page
from scoring.views.confirm import confirm


@club_page(Role.DIRECTOR)
def staff(request: HttpRequest, club: Club) -> HttpResponse:
    form = NewStaffForm(posted(request))
    form.club = club
    if form.is_valid():
        answers = form.cleaned_data
        with form.showing_refusals("username"):
            added = setup.add_staff(club, answers["username"], answers["password"], answers["role"])
            messages.success(request, f"{added.user} can now log in as a {added.role}.")
            if added.user.memberships.count() > 1:
                messages.warning(
                    request, "They work for another club too, so keep their own password."
                )
            return redirect("staff", club.slug)
    members = Logins(
        club.memberships.select_related("user").order_by("user__username"), request.GET
    )
    return render(request, "club/staff.html", {"form": form, "members": members})


@club_page(Role.DIRECTOR)
def edit_staff(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    member = get_object_or_404(club.memberships, pk=pk)
    form = StaffForm(posted(request), initial={"role": member.role})
    if form.is_valid():
        with form.showing_refusals():
            answers = form.cleaned_data
            setup.change_staff(member, Role(answers["role"]), answers["password"])
            if answers["password"] and member.user == request.user:
                update_session_auth_hash(request, member.user)
            messages.success(request, f"The login of {member.user} is saved.")
            return redirect(club) if member.user == request.user else redirect("staff", club.slug)
    return render(request, "club/edit_staff.html", {"form": form, "member": member})


@club_page(Role.DIRECTOR)
def remove_staff(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    member = get_object_or_404(club.memberships, pk=pk)
    is_own = member.user == request.user

    def remove() -> None:
        setup.remove_staff(member)
        if is_own and not member.user.memberships.exists():
            logout(request)

    return confirm(
        request,
        remove,
        verb=f"Remove {member.user}",
        effect="This is your own login. You will not be able to change anything here until "
        "another director adds you again."
        if is_own
        else "They will no longer see drafts or change anything here. Their work stays, and you "
        "can add them again under the same name.",
        done=f"{member.user} is removed.",
        then=club.get_absolute_url(),
    )
