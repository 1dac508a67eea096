from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from scoring.models import ClubSession
from scoring.printing.pdf import PdfUnavailable, to_pdf
from scoring.printing.sheets import DEAL_SHEETS, RESULT_SHEETS, SHEETS, STATIONERY, sheet_html
from scoring.queries.diagrams import has_deals
from scoring.views.access import role_of, session_page
from scoring.views.downloads import downloads_of


@session_page()
def sheets(request: HttpRequest, session: ClubSession) -> HttpResponse:
    groups = {"Sheets to print": RESULT_SHEETS | (DEAL_SHEETS if has_deals(session) else {})}
    if role_of(request):
        has_movement = session.sections.exclude(stored_movement="").exists()
        groups["For the tables"] = {
            kind: sheet
            for kind, sheet in STATIONERY.items()
            if has_movement or kind != "table-cards"
        }
    downloads = downloads_of(request, session)
    return render(request, "session/sheets.html", {"groups": groups, "downloads": downloads})


@session_page()
def sheet(request: HttpRequest, session: ClubSession, kind: str) -> HttpResponse:
    if kind not in SHEETS or (kind in DEAL_SHEETS and not has_deals(session)):
        raise Http404
    try:
        pdf = to_pdf(sheet_html(session, kind))
    except PdfUnavailable as reason:
        return HttpResponse(sheet_html(session, kind, notice=str(reason)))
    name = slugify(f"{session.date} {session.title} {kind}")
    disposition = content_disposition_header(False, f"{name}.pdf")
    return HttpResponse(pdf, "application/pdf", headers={"Content-Disposition": disposition})
