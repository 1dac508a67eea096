from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.actions.sections import group_sections
from scoring.forms.base import posted
from scoring.forms.section_groups import SectionGroupsForm
from scoring.models import ClubSession, Role
from scoring.views.access import session_page, user_of
from scoring.views.events.offered import pairs_only
from scoring.views.outcome import saying


@session_page(Role.SCORER)
@pairs_only("have sections")
def section_groups(request: HttpRequest, session: ClubSession) -> HttpResponse:
    letters = sorted(session.sections.values_list("letter", flat=True))
    form = SectionGroupsForm(posted(request), letters, session.rules)
    if len(letters) > 1 and form.is_valid():
        groups = form.groups("scored"), form.groups("ranked")
        with saying(request, session, "The groups are saved, and every figure follows them."):
            group_sections(session, user_of(request), *groups, form.one_list())
        return redirect(session)
    return render(request, "session/section_groups.html", {"form": form})
