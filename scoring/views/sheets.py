from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from scoring.models import ClubSession
from scoring.printing.pdf import PdfUnavailable, to_pdf
from scoring.printing.sheets import SHEETS, sheet_html
from scoring.views.access import session_page


@session_page()
def sheets(request: HttpRequest, session: ClubSession) -> HttpResponse:
    return render(request, "session/sheets.html", {"kinds": SHEETS})


@session_page()
def sheet(request: HttpRequest, session: ClubSession, kind: str) -> HttpResponse:
    if kind not in SHEETS:
        raise Http404
    try:
        pdf = to_pdf(sheet_html(session, kind))
    except PdfUnavailable as reason:
        return HttpResponse(sheet_html(session, kind, notice=str(reason)))
    name = slugify(f"{session.date} {session.title} {kind}")
    disposition = content_disposition_header(False, f"{name}.pdf")
    return HttpResponse(pdf, "application/pdf", headers={"Content-Disposition": disposition})
