from collections.abc import Callable

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from scoring.printing.pdf import PdfUnavailable, to_pdf


def pdf_response(name: str, html: Callable[[str], str]) -> HttpResponse:
    """`html` takes a notice, for when the browser has to print the sheet itself."""
    try:
        pdf = to_pdf(html(""))
    except PdfUnavailable as reason:
        return HttpResponse(html(str(reason)))
    disposition = content_disposition_header(False, f"{slugify(name) or 'sheet'}.pdf")
    return HttpResponse(pdf, "application/pdf", headers={"Content-Disposition": disposition})
