"""A director's sets of deals. Before publishing, `copy` is the one way to their cards."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone

from scoring.actions import dealing
from scoring.actions.double_dummy import solve_in_background
from scoring.bridge.figures import counted
from scoring.bridge.refusal import Refusal
from scoring.formats.dealing.sets import as_usual
from scoring.formats.dealing.writing import DEAL_FILES, write_deal_file
from scoring.formats.plain_letters import slug_of
from scoring.forms.base import posted
from scoring.forms.dealing import DealAgainForm, DealForm
from scoring.forms.ids import sent_number
from scoring.models import Club, ClubSession, DealtSet, Role
from scoring.printing.dealing import set_html
from scoring.queries.dealing import played_before
from scoring.views.access import club_page, user_of
from scoring.views.attachment import attachment
from scoring.views.confirm import confirm
from scoring.views.pdf_response import pdf_response

USUAL_BOARDS, SETS_A_PAGE = 36, 30


@club_page(Role.DIRECTOR)
def sets(request: HttpRequest, club: Club) -> HttpResponse:
    last = club.dealt_sets.order_by("pk").last()
    initial = {"date": timezone.localdate(), "boards": last.boards if last else USUAL_BOARDS}
    form = DealForm(posted(request), initial=initial)
    if form.is_valid():
        dealt = dealing.deal_set(club, **form.cleaned_data)
        messages.success(request, f"Dealt {counted(dealt.boards, 'board')}.")
        return redirect(dealt)
    listed = club.dealt_sets.select_related("session").annotate(taken=Count("copies"))
    page = Paginator(listed.order_by("-date", "-pk"), SETS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "dealing/sets.html", {"form": form, "page": page})


@club_page(Role.DIRECTOR)
def dealt_set(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    dealt = get_object_or_404(club.dealt_sets, pk=pk)
    context = {
        "dealt": dealt,
        "files": DEAL_FILES,
        "copies": dealt.copies.all(),
        "warnings": played_before(club.pk, dealt.deals, None, dealt.session_id),
    }
    return render(request, "dealing/set.html", context)


@club_page(Role.DIRECTOR)
def copy(request: HttpRequest, club: Club, pk: int, ending: str) -> HttpResponse:
    dealt = get_object_or_404(club.dealt_sets, pk=pk)
    name = slug_of(f"{dealt.date} {dealt.title}")[:80]
    if dealt.edition > 1:
        name += f"-dealing-{dealt.edition}"  # so that the old file is not sent to the machine
    if ending == "pdf":
        response = pdf_response(request, name, lambda notice: set_html(dealt, notice))
    elif ending in DEAL_FILES:
        written = write_deal_file(as_usual(dealt.deals), ending)
        response = attachment(f"{name}.{ending}", written.data)
    else:
        raise Http404
    if "Retry-After" not in response:  # the printer was busy, and gave no cards
        dealing.record_copy(dealt, user_of(request), ending)
    return response


@club_page(Role.DIRECTOR)
def deal_again(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    dealt = get_object_or_404(club.dealt_sets, pk=pk)
    taken = dealt.copies.filter(edition=dealt.edition).count()
    form = DealAgainForm(posted(request), has_copies=bool(taken), initial={"boards": dealt.boards})
    effect = f"The deals for {dealt} are replaced, and cannot be brought back."
    if taken:
        effect += f" They have been downloaded or printed {counted(taken, 'time')}."
    return confirm(
        request,
        lambda: dealing.deal_again(dealt, **form.cleaned_data),
        verb="Deal again",
        effect=effect,
        done="Dealt again. Download the new deals for the machine.",
        then=dealt.get_absolute_url(),
        about=dealt.edition,
        form=form,
    )


@club_page(Role.DIRECTOR)
def delete(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    dealt = get_object_or_404(club.dealt_sets, pk=pk)
    return confirm(
        request,
        lambda: dealing.delete_set(dealt),
        verb="Delete the set",
        effect=f"The deals for {dealt} cannot be brought back.",
        done="Deleted the set.",
        then=reverse("dealt-sets", args=[club.slug]),
        back=dealt.get_absolute_url(),
    )


@club_page(Role.DIRECTOR)
def use(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    """A director's step, since whoever chooses the session could publish it and read the deals."""
    dealt = get_object_or_404(club.dealt_sets, pk=pk)
    if request.method != "POST":
        return redirect(dealt)
    sessions = club.sessions.filter(deleted_at=None)
    session = get_object_or_404(sessions, pk=sent_number(request.POST.get("session", "")))
    try:
        _use(request, dealt, session)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    page = request.POST.get("then", "")
    return redirect(session.url(page if page in ("briefing", "desk") else "hand-records"))


def _use(request: HttpRequest, dealt: DealtSet, session: ClubSession) -> None:
    if session.hand_records.exists():
        raise Refusal("Nothing was done, because this session has deals. Remove them first.")
    if request.POST.get("edition") != str(dealt.edition):
        raise Refusal("Nothing was done, because this set has just been dealt again.")
    if session.is_published and "is_published" not in request.POST:
        raise Refusal("Nothing was done, because this session has just been published.")
    dealing.use_set(dealt, session, user_of(request))
    solve_in_background(session)
    messages.success(request, f"This session now has the deals for {dealt}.")
    if beyond := session.boards.filter(number__gt=dealt.boards).count():
        messages.warning(request, f"The set is {counted(beyond, 'board')} short.")
    if not dealt.copies.filter(edition=dealt.edition).exists():
        messages.warning(request, "Nobody has downloaded these deals for the machine yet.")
