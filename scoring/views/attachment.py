from django.http import HttpResponse
from django.utils.http import content_disposition_header

CSV = "text/csv; charset=utf-8"


def attachment(
    name: str, data: bytes, media_type: str = "application/octet-stream"
) -> HttpResponse:
    """A file for the browser to save."""
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(data, media_type, headers=headers)
