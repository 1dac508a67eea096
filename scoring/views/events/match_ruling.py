from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.actions.events.match_rulings import rule_on_match
from scoring.forms.base import posted
from scoring.forms.events.match_ruling import MatchRulingForm
from scoring.models import ClubSession, Role
from scoring.queries.events.match_rulings import directed_matches
from scoring.queries.events.repairs import Repair
from scoring.queries.results import results_of
from scoring.views.access import session_page, user_of
from scoring.views.events.offered import where_offered
from scoring.views.preview import preview_then_save


@session_page(Role.SCORER)
@where_offered(Repair.MATCH_RULING)
def match_ruling(request: HttpRequest, session: ClubSession) -> HttpResponse:
    """Until one is chosen, it lists the matches."""
    matches = directed_matches(results_of(session))
    if not (chosen := request.GET.get("match")):
        return render(request, "events/choose_match.html", {"matches": matches.values()})
    if (match := matches.get(chosen)) is None:
        messages.warning(request, "That match is no longer in the session, so nothing was saved.")
        return redirect(session.url("match-ruling"))
    form = MatchRulingForm(posted(request), match)
    return preview_then_save(
        request,
        session,
        form,
        lambda answers: rule_on_match(
            session, user_of(request), chosen, form.ruling, answers["reason"]
        ),
        heading=match.title,
        template="events/match_ruling.html",
        summary=match.summary,
    )
