from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from scoring.formats.plain_letters import slug_of
from scoring.models import ClubSession
from scoring.printing import print_queue
from scoring.printing.pdf import PdfFailed, PdfUnavailable
from scoring.views.access import role_of

SECONDS_TO_RETRY = "5"


def pdf_response(request: HttpRequest, name: str, html: Callable[[str], str]) -> HttpResponse:
    """`html` takes a notice, for when the browser has to print the sheet itself."""
    queue = print_queue.for_staff if role_of(request) else print_queue.for_the_public
    try:
        pdf = queue.pdf(lambda: html(""))
    except PdfUnavailable as reason:
        return HttpResponse(html(str(reason)))
    except PdfFailed as reason:
        return HttpResponse(html(str(reason)), status=503)
    except print_queue.Busy:
        response = render(request, "pdf_busy.html", status=503)
        response["Retry-After"] = response["Refresh"] = SECONDS_TO_RETRY
        return response
    return pdf_file(name, pdf)


def sheet_name(session: ClubSession, kind: str) -> str:
    return f"{session.date} {session.title} {kind}"


def pdf_file(name: str, pdf: bytes) -> HttpResponse:
    disposition = content_disposition_header(False, f"{slug_of(name) or 'sheet'}.pdf")
    return HttpResponse(pdf, "application/pdf", headers={"Content-Disposition": disposition})
