"""Entering a round's matches by their IMP totals."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.bridge.figures import short
from scoring.forms.base import posted
from scoring.forms.events.match_totals import MatchTotalsForm
from scoring.models import ClubSession, Role
from scoring.queries.events.match_totals import TotalsRow, totals_by_round, why_no_totals
from scoring.queries.results import results_of
from scoring.views.access import session_page, user_of
from scoring.views.preview import UNCHANGED

MOST_ROUNDS = 99


@session_page(Role.SCORER)
def match_totals(request: HttpRequest, session: ClubSession) -> HttpResponse:
    if why_not := why_no_totals(session.rules):
        return render(request, "events/match_totals.html", {"why_not": why_not})
    results = results_of(session, for_staff=True)
    rounds, takes_new = totals_by_round(results), not session.sections.get().stored_movement
    if takes_new and (last := max(rounds, default=0)) < MOST_ROUNDS:
        rounds[last + 1] = []
    number = _round(request, rounds)
    lengths = [match.length for match in results.matches]
    boards = None if session.rules.match_boards else lengths[-1] if lengths else 0
    form = MatchTotalsForm(posted(request), rounds.get(number, []), takes_new, boards)
    revision = session.revision
    if form.is_valid() and form.save(session, user_of(request), number or None):
        done = "The totals are saved." if session.revision > revision else UNCHANGED
        messages.success(request, done)
        return redirect(f"{session.url('match-totals')}?round={number}")
    whole = results.matches[0] if len(rounds) > 1 and len(results.matches) == 1 else None
    gains = sorted(zip(whole.sides, whole.imps or (), strict=False)) if whole else []
    context = {
        "form": form,
        "rounds": sorted({*rounds, number}),
        "round": number,
        "takes_new": takes_new,
        "heading": session.rules.event.kind.heading(session.rules),
        "whole": whole,
        "so_far": " – ".join(short(imps) for _, imps in gains),
    }
    return render(request, "events/match_totals.html", context)


def _round(request: HttpRequest, rounds: dict[int, list[TotalsRow]]) -> int:
    """The one asked for, which may have lost its matches, or the first that awaits a result."""
    if asked := request.GET.get("round"):
        if asked not in map(str, (*rounds, *range(MOST_ROUNDS + 1))):
            raise Http404
        return int(asked)
    waiting = (number for number, rows in rounds.items() if any(row.is_open for row in rows))
    return next(waiting, max((number for number, rows in rounds.items() if rows), default=1))
