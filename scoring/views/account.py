import re
from typing import Any

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache

from scoring.forms.base import posted
from scoring.forms.club import LoginForm
from scoring.models import Club
from scoring.views.form_guard import repeatable


@method_decorator(repeatable, name="dispatch")
class Login(LoginView):
    template_name = "account/login.html"
    form_class = LoginForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        """Under the masthead of the club that the visitor came from, or of the only one."""
        slug = re.match(r"/clubs/([-\w]+)/", self.get_redirect_url())
        clubs = list((Club.objects.filter(slug=slug[1]) if slug else Club.objects.all())[:2])
        return super().get_context_data(club=clubs[0] if len(clubs) == 1 else None, **kwargs)


@login_required
def my_club(request: HttpRequest) -> HttpResponse:
    clubs = Club.objects.filter(memberships__user=request.user.pk)
    return redirect(clubs.order_by("is_demo", "pk").first() or "home")


@never_cache
@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    form = PasswordChangeForm(request.user, posted(request), label_suffix="")
    form.fields["new_password1"].help_text = "At least 8 characters."
    form.fields["new_password2"].help_text = ""
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("my-club")
    return render(request, "account/password.html", {"form": form})
