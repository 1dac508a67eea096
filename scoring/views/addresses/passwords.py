"""A login's own address, and a new password by mail."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from scoring.actions.addresses import passwords
from scoring.actions.addresses.asking import can_send_links
from scoring.forms.addresses import ForgottenForm, NewPasswordForm, OwnAddressForm
from scoring.forms.base import posted
from scoring.views.access import user_of
from scoring.views.client_address import client_address


@never_cache
@login_required
def own_address(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    assert user
    form = OwnAddressForm(posted(request), user)
    is_offered = can_send_links() or bool(user.email)  # so that it can always be removed
    if is_offered and form.is_valid():
        passwords.set_own_address(user, email := form.cleaned_data["email"])
        messages.success(request, "Your address is saved." if email else "You have no address now.")
        return redirect("my-club")
    return render(request, "addresses/own.html", {"form": form, "is_offered": is_offered})


@never_cache
def forgotten(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(posted(request))
    if can_send_links() and form.is_valid():
        with form.showing_refusals():
            passwords.send_reset_link(form.cleaned_data["username"], client_address(request))
            messages.info(
                request,
                "If that login has an e-mail address, look there for a link, which works for an "
                "hour. At most one is sent every 15 minutes.",
            )
            return redirect("login")
    return render(request, "addresses/forgotten.html", {"form": form})


@never_cache
def reset(request: HttpRequest, key: str) -> HttpResponse:
    owner, form = passwords.user_with(key), NewPasswordForm(posted(request))
    if owner and form.is_valid():
        with form.showing_refusals():
            passwords.reset_password(key, form.cleaned_data["password"])
            messages.success(request, "Your password is changed. Log in with it now.")
            return redirect("login")
    status = HTTPStatus.OK if owner else HTTPStatus.GONE
    return render(request, "addresses/reset.html", {"form": form, "owner": owner}, status=status)
