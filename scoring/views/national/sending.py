"""The page of sessions to send. A login remembers its downloads, since a mark is for one file."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.actions.national.sending import mark_sent, take_mark_back
from scoring.bridge.refusal import Refusal
from scoring.forms.ids import sent_number
from scoring.models import Club, ClubSession, Role
from scoring.queries.national.files import digest_of
from scoring.queries.national.sending import Sending, count_earlier, sendings_of
from scoring.views.access import club_page, session_page
from scoring.views.downloads import as_download

ON_A_PAGE = 15
DOWNLOADS_REMEMBERED = 200


@club_page(Role.SCORER)
def sending(request: HttpRequest, club: Club) -> HttpResponse:
    if request.method == "POST":
        try:
            _act(request, club)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect(request.get_full_path())
    listed = sendings_of(club) if club.national_body else []
    waiting = sorted((each for each in listed if not each.is_done), key=lambda each: not each.sent)
    done = [each for each in reversed(listed) if each.is_done]
    page = Paginator(waiting + done, ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "waiting": [each for each in page if not each.is_done],
        "done": [each for each in page if each.is_done],
        "waiting_count": len(waiting),
        "earlier_count": count_earlier(club),
    }
    return render(request, "national/sending.html", context)


def _act(request: HttpRequest, club: Club) -> None:
    session_id = sent_number(request.POST.get("session", ""))
    seen = request.POST.get("mark", "")
    if "take_back" in request.POST:
        session = take_mark_back(club, session_id, seen).session
        messages.success(request, f"{session} is no longer marked as sent.")
        return
    downloaded = request.session.get("downloaded", {}).get(str(session_id), "")
    marked = mark_sent(club, session_id, downloaded, seen)
    if marked.is_done:
        messages.success(request, f"{marked.session} is marked as sent.")
    else:
        words = "is marked as sent, but it has changed since you downloaded its file."
        messages.warning(request, f"{marked.session} {words}")


@session_page(Role.SCORER)
def file_to_send(request: HttpRequest, session: ClubSession) -> HttpResponse:
    try:
        written = Sending(session, None, "").write()
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("sending", session.club.slug)
    key, before = str(session.pk), request.session.get("downloaded", {})
    others = [each for each in before.items() if each[0] != key][1 - DOWNLOADS_REMEMBERED :]
    request.session["downloaded"] = dict(others) | {key: digest_of(written)}
    return as_download(session, "usebio", written)
