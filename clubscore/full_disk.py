"""What a visitor sees when the disk is full. The entry script knows it by its status."""

import logging
import sys
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

from clubscore.disk import is_disk_full

logger = logging.getLogger(__name__)


class FullDiskMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not is_disk_full(error):
            return None
        logger.error("The disk is full, so nothing can be saved (%s).", error)
        return _page(_typed(request))


# These two catch what fails outside a view, such as storing a login or a large upload.
def server_error(request: HttpRequest) -> HttpResponse:
    return _page([]) if is_disk_full(sys.exception()) else defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page([]) if is_disk_full(exception) else defaults.bad_request(request, exception)


def _typed(request: HttpRequest) -> list[tuple[str, str]]:
    """The form, to be sent again. A file cannot be put in a page, and a password must not be."""
    if request.FILES or any("password" in name for name in request.POST):
        return []
    return [(name, value) for name, values in request.POST.lists() for value in values]


def _page(typed: list[tuple[str, str]]) -> HttpResponse:
    # Without the request, so that it needs nothing from the database.
    page = render_to_string("full_disk.html", {"typed": typed})
    status = HTTPStatus.INSUFFICIENT_STORAGE
    return HttpResponse(page, status=status, headers={"Cache-Control": "no-store"})
