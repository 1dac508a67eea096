"""The mail that has not gone, and why."""

from django.conf import settings
from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize

from scoring.actions.mail.outbox import KEPT_FOR, discard_mail, mail_is_set_up, retry_mail
from scoring.models import Club, Mail, Role
from scoring.views.access import club_page

MOST_SHOWN = 100


@club_page(Role.DIRECTOR)
def outbox(request: HttpRequest, club: Club) -> HttpResponse:
    if request.method == "POST":
        _act(request, club)
        return redirect("outbox", club.slug)
    unsent = club.mail.exclude(state=Mail.State.SENT).select_related("player").order_by("pk")
    groups = {
        "failed": unsent.filter(state=Mail.State.FAILED),
        "waiting": unsent.exclude(state=Mail.State.FAILED),
    }
    context = {
        "is_set_up": mail_is_set_up(),
        "sender": settings.DEFAULT_FROM_EMAIL,
        "has_public_url": bool(settings.PUBLIC_URL),
        "groups": [(name, mail.count(), mail[:MOST_SHOWN]) for name, mail in groups.items()],
        "last": unsent.aggregate(last=Max("pk"))["last"],
        "sent": club.mail.filter(state=Mail.State.SENT).count(),
        "days": KEPT_FOR.days,
    }
    return render(request, "mail/outbox.html", context)


def _act(request: HttpRequest, club: Club) -> None:
    """A button names one id, or a state and the last id seen, so that newer mail is left alone."""
    is_discard = "discard" in request.POST
    state, _, id_ = request.POST.get("discard" if is_discard else "retry", "").rpartition(":")
    pk = int(id_) if id_.isdecimal() and len(id_) < 19 else 0
    mail = club.mail.filter(state=state, pk__lte=pk) if state else club.mail.filter(pk=pk)
    if not (is_discard or mail_is_set_up()):
        messages.error(request, "Nothing can be sent, because e-mail is not set up.")
    elif count := (discard_mail if is_discard else retry_mail)(mail):
        done = "discarded" if is_discard else "put back to be tried now"
        messages.success(request, f"{count} e-mail{pluralize(count, ' was,s were')} {done}.")
    else:
        messages.error(request, "Nothing changed. That mail has gone, or is being sent just now.")
