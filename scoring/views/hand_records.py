from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.actions.double_dummy import solve_in_background, solver_state
from scoring.actions.hand_records import attach_deals
from scoring.bridge.deal_fit import check_leads, marking_differences
from scoring.bridge.figures import counted
from scoring.bridge.movements.movement import numbered
from scoring.forms.base import posted
from scoring.forms.hand_records import HandRecordForm
from scoring.models import ClubSession, DealtSet, Role
from scoring.queries.dealing import played_before, waiting_sets
from scoring.queries.results import results_of
from scoring.views.access import session_page, user_of
from scoring.views.confirm import confirm
from scoring.views.form_guard import works_in_steps

_MOST_WARNINGS = 5
_MOST_OFFERED = 5


@works_in_steps
@session_page(Role.SCORER)
def hand_records(request: HttpRequest, session: ClubSession) -> HttpResponse:
    facts = results_of(session, deals=True, secret=True).facts
    is_secret = not session.is_published and session.hand_records.filter(is_secret=True).exists()
    form = HandRecordForm(posted(request), request.FILES or None)
    if form.is_valid():
        with form.showing_refusals("file"):
            reading = form.reading()
            attach_deals(session, user_of(request), reading.facts.deals)
            solve_in_background(session)
            messages.success(request, f"Attached {counted(len(reading.facts.deals), 'deal')}.")
            own = reading.warnings[:_MOST_WARNINGS] if reading.is_hand_record else ()
            for warning in (*marking_differences(facts, reading.facts), *own):
                messages.warning(request, warning)
            return redirect(session.url("hand-records"))
    dealt, boards = {deal.board for deal in facts.deals}, facts.board_by_number.keys()
    context = {
        "form": form,
        "total": len(dealt),
        "solved": sum(deal.tricks is not None for deal in facts.deals),
        "dealt": numbered("board", dealt),
        "undealt": numbered("board", boards - dealt) if boards - dealt else "",
        "spare": numbered("board", dealt - boards) if dealt - boards else "",
        "printable": not (is_secret or dealt.isdisjoint(boards)),
        "is_secret": is_secret,
        "dealt_set": session.dealt_sets.first() if is_secret else None,
        "offered_sets": () if dealt else _nearest_sets(session),
        "repeats": played_before(session.club_id, facts.deals, session.date, session.pk),
        "leads": None if is_secret else check_leads(facts),
        "solver": solver_state(),
    }
    return render(request, "session/hand_records.html", context)


def _nearest_sets(session: ClubSession) -> list[DealtSet]:
    waiting = waiting_sets(session.club_id)
    return sorted(waiting, key=lambda each: abs(each.date - session.date))[:_MOST_OFFERED]


@session_page(Role.SCORER)
def remove(request: HttpRequest, session: ClubSession) -> HttpResponse:
    return confirm(
        request,
        lambda: attach_deals(session, user_of(request), ()),
        verb="Remove the deals",
        effect="No score changes. To get the deals back, attach the file or dealt set again.",
        done="Removed the deals." if session.hand_records.exists() else "There were no deals.",
        then=session.url("hand-records"),
    )
